"use strict";
// Users' names reach the page only through textContent, so they stay text.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const percent = (share) => `${100 * share}%`;

function fill(element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function addHtml(parent, tag, attributes = {}, text = "") {
  return parent.appendChild(fill(document.createElement(tag), attributes, text));
}

function addSvg(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return parent.appendChild(fill(element, attributes, text));
}

function emptied(id) {
  const element = byId(id);
  element.replaceChildren();
  return element;
}

// Calls `show` whenever a section's controls may have changed. After Back, a browser puts their
// values back without an input event, but before pageshow.
function followControls(sectionId, show) {
  byId(sectionId).addEventListener("input", show);
  byId(sectionId).addEventListener("change", show);
  window.addEventListener("pageshow", show);
}

// A list of items, and a slider along the chosen one. `show(item, position)` draws that position,
// and returns it in words.
function followSlider(sectionId, items, lengthOf, show) {
  const list = byId(sectionId).querySelector("select");
  const slider = byId(sectionId).querySelector("input");
  followControls(sectionId, () => {
    const item = items[list.selectedIndex];
    slider.max = lengthOf(item) - 1;
    slider.setAttribute("aria-valuetext", show(item, slider.valueAsNumber));
  });
  // The section needs its height before a link to anything below it is followed.
  show(items[0], 0);
}
