"use strict";
// Choose a reading: count the runs that have the chosen settings.

const FEW_RUNS = 10; // with fewer, a share of a half has an interval wider than 25% to 75%

function matchingRuns() {
  const lists = [...byId("readings").querySelectorAll("select")];
  const chosen = lists.filter((list) => list.value !== "");
  return data.readings.runs.filter((run) =>
    chosen.every((list) => run.levels[list.name] === list.value),
  );
}

function showReadings() {
  const matching = matchingRuns();
  const scarce = [];
  for (const row of byId("readings-values").rows) {
    const runs = matching.filter((run) => run.id === row.dataset.claim);
    const showing = runs.filter((run) => run.holds);
    const share = runs.length ? showing.length / runs.length : 0;
    row.querySelector(".share span").style.width = percent(share);
    row.querySelector(".count").textContent = runs.length
      ? `${showing.length} of ${runs.length} runs (${Math.round(100 * share)}%)`
      : "No such run";
    const isScarce = runs.length > 0 && runs.length < FEW_RUNS;
    row.classList.toggle("scarce", isScarce);
    if (isScarce) scarce.push(row.dataset.claim);
  }

  let warning = "";
  if (matching.length === 0) {
    warning = "No run has all of these settings. Set some back to “any”.";
  } else if (scarce.length) {
    warning = `Fewer than ${FEW_RUNS} runs match for ${scarce.join(", ")}: too few to trust a share.`;
  }
  byId("readings-warning").textContent = warning;
}

if (data.readings) {
  followControls("readings", showReadings);
  showReadings();
}
