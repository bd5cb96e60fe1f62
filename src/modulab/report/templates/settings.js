"use strict";

byId("copy-settings").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(byId("settings").textContent);
    byId("copied").textContent = "Copied.";
  } catch {
    byId("settings").closest("details").open = true;
    getSelection().selectAllChildren(byId("settings"));
    byId("copied").textContent = "The browser refused. They are selected below, for you to copy.";
  }
});
