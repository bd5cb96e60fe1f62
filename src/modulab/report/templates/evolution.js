"use strict";
// Watch gates evolve. A run's `gates` are [year][task][expert]. Places are percentages of the
// plot, so that it fits any window without being drawn again.

const WIDEST_GATE = 22; // pixels

function eachGate(run, draw) {
  for (const task of run.tasks.keys()) {
    for (const expert of run.experts.keys()) draw(task, expert);
  }
}

function drawNetwork(run, now) {
  const plot = emptied("evolution-network");
  const across = (index, names) => percent((index + 0.5) / names.length);
  eachGate(run, (task, expert) => {
    addSvg(plot, "line", {
      x1: across(task, run.tasks),
      y1: "16%",
      x2: across(expert, run.experts),
      y2: "82%",
      class: `gate expert-${expert}`,
      "stroke-width": 0.3 + WIDEST_GATE * run.gates[now][task][expert],
    });
  });
  run.tasks.forEach((name, task) => {
    addSvg(plot, "text", { x: across(task, run.tasks), y: "8%" }, `“${name}”`);
  });
  run.experts.forEach((name, expert) => {
    addSvg(plot, "text", { x: across(expert, run.experts), y: "97%" }, name);
  });
}

function drawHistory(run, now) {
  const plot = emptied("evolution-years");
  const lastYear = run.years.at(-1);
  for (const gate of [0, 0.5, 1]) {
    const y = percent(1 - gate);
    addSvg(plot, "line", { x1: 0, x2: "100%", y1: y, y2: y, class: "grid" });
    addSvg(plot, "text", { x: -16, y, dy: 4 }, gate);
  }
  addSvg(plot, "text", { x: 0, y: "100%", dy: 20 }, 0);
  addSvg(plot, "text", { x: "50%", y: "100%", dy: 20 }, "Year");
  addSvg(plot, "text", { x: "100%", y: "100%", dy: 20 }, lastYear.toLocaleString("en"));

  // Within this, x is a share of the run and y runs down from a gate of 1.
  const curves = addSvg(plot, "svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  eachGate(run, (task, expert) => {
    const points = run.years.map((year, k) => [year / lastYear, 1 - run.gates[k][task][expert]]);
    addSvg(curves, "polyline", { points: points.join(" "), class: `expert-${expert} task-${task}` });
  });
  const x = percent(run.years[now] / lastYear);
  addSvg(plot, "line", { x1: x, x2: x, y1: 0, y2: "100%", class: "now" });
}

// The table of gates is also the key to both plots.
function tabulateGates(run, now) {
  const table = emptied("evolution-gates");
  const headings = table.createTHead().insertRow();
  addHtml(headings, "th", { scope: "col" }, "Gate for");
  run.experts.forEach((name, expert) => {
    addHtml(headings, "th", { scope: "col", class: `expert-${expert}` }, name);
  });
  const body = table.createTBody();
  run.tasks.forEach((name, task) => {
    const row = body.insertRow();
    addHtml(row, "th", { scope: "row" }, `“${name}” (${task === 0 ? "solid" : "dashed"})`);
    for (const gate of run.gates[now][task]) addHtml(row, "td", {}, gate.toFixed(2));
  });
}

function showEvolution(run, now) {
  drawNetwork(run, now);
  drawHistory(run, now);
  tabulateGates(run, now);
  const year = `Year ${run.years[now].toLocaleString("en")}`;
  const modularity = run.modularity[now].toFixed(2);
  const isLast = now === run.years.length - 1;
  byId("evolution-now").textContent = isLast
    ? `${year}, the last. The networks' mean modularity is ${modularity}.`
    : `${year}. A network with these gates has a modularity of ${modularity}.`;
  return year;
}

if (data.evolutions.length) {
  followSlider("evolution", data.evolutions, (run) => run.years.length, showEvolution);
}
