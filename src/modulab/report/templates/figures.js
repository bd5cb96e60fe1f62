"use strict";
// Each figure's bytes are on the page once. Any other place that shows it copies them.
for (const copy of document.querySelectorAll("img[data-copy-of]")) {
  copy.src = byId(copy.dataset.copyOf).querySelector("img").src;
}

for (const button of document.querySelectorAll("button.enlarge")) {
  button.addEventListener("click", () => {
    const { src, alt } = button.querySelector("img");
    addHtml(emptied("enlarged-picture"), "img", { src, alt });
    byId("enlarged-title").textContent = alt;
    byId("enlarged").showModal();
  });
}
