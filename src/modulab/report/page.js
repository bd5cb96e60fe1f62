"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const [BLUE, VERMILION, GREEN, GREY] = ["#0072B2", "#D55E00", "#009E73", "#999999"];

// Plotly reads a few tags in its labels, and a user's names must stay text.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const short = (text) => plain(text.length > 16 ? `${text.slice(0, 15)}…` : text);

function draw(id, traces, layout) {
  const axis = { automargin: true, fixedrange: true, zeroline: false };
  Plotly.react(id, traces, {
    height: 280, margin: { l: 10, r: 10, t: 10, b: 10 }, showlegend: false, font: { size: 13 },
    ...layout, xaxis: { ...axis, ...layout.xaxis }, yaxis: { ...axis, ...layout.yaxis },
  }, { responsive: true, displayModeBar: false });
}

// Each plot has its values beside it as a table, whose first row is the headings.
function tabulate(id, caption, rows) {
  const table = byId(id);
  table.replaceChildren();
  table.createCaption().textContent = caption;
  rows.forEach((cells, k) => {
    const row = table.insertRow();
    for (const text of cells) row.appendChild(document.createElement(k ? "td" : "th")).textContent = text;
  });
}

// A list, and a slider along whichever item is chosen from it.
function explore(listId, sliderId, items, length, show) {
  const [list, slider] = [byId(listId), byId(sliderId)];
  list.append(...items.map((item) => new Option(item.name)));
  list.onchange = slider.oninput = () => {
    const item = items[list.selectedIndex];
    slider.max = length(item) - 1;
    slider.setAttribute("aria-valuetext", show(item, slider.valueAsNumber));
  };
  list.onchange();
}

function showWalk({ rooms, right, given }, step) {
  const { learners, doors } = data.walks;
  const name = (response) => (response === doors ? "wait" : `door ${response}`);
  const traces = [right, ...given].map((responses, row) => {
    const seen = responses.slice(0, step + 1);
    return {
      x: seen.map((_, k) => k), y: seen.map(() => row), text: seen.map((r) => (r === doors ? "w" : r)),
      mode: "lines+markers+text", line: { color: GREY }, textfont: { color: "white" }, hoverinfo: "skip",
      marker: {
        size: 24, color: seen.map((r, k) => (!row ? "#333" : r === right[k] ? BLUE : VERMILION)),
        symbol: seen.map((r, k) => (r === right[k] ? "square" : "diamond")),
      },
    };
  });
  draw("walk-plot", traces, {
    height: 90 + 42 * traces.length,
    xaxis: { range: [-0.6, rooms.length - 0.4], tickvals: [...rooms.keys()], ticktext: rooms, side: "top" },
    yaxis: { range: [traces.length - 0.5, -0.5], tickvals: [...traces.keys()], ticktext: ["right answer", ...learners].map(short) },
  });
  const place = `Room ${step + 1} of ${rooms.length}: ${rooms[step]}`;
  tabulate("walk-values", place, [
    ["Learner", "Response", "Right answer"],
    ...learners.map((learner, k) => [learner, name(given[k][step]), name(right[step])]),
  ]);
  return place;
}

function showEvolution({ experts, tasks, years, gates }, now) {
  const across = (k, count) => (k + 0.5) / count;
  const colours = [GREEN, VERMILION, BLUE];
  const pairs = tasks.flatMap((_, task) => experts.map((_, expert) => [task, expert]));
  const box = (text, k, count, y, colour) => ({
    text: plain(text), x: across(k, count), y, showarrow: false, bgcolor: "white", bordercolor: colour, borderwidth: 2, borderpad: 6,
  });
  draw("evolution-network", pairs.map(([task, expert]) => ({
    x: [across(expert, experts.length), across(task, 2)], y: [0, 1], mode: "lines", hoverinfo: "skip",
    line: { width: 0.3 + 22 * gates[now][task][expert], color: colours[expert] }, opacity: 0.75,
  })), {
    xaxis: { range: [0, 1], visible: false }, yaxis: { range: [-0.15, 1.15], visible: false },
    annotations: [
      ...experts.map((size, k) => box(`${size} hidden`, k, experts.length, 0, colours[k])),
      ...tasks.map((task, k) => box(task, k, 2, 1, "#333")),
    ],
  });
  draw("evolution-years", pairs.map(([task, expert]) => ({
    x: years, y: gates.map((year) => year[task][expert]), name: plain(`g${experts[expert]}(${tasks[task]})`),
    mode: "lines", line: { color: colours[expert], dash: task ? "dot" : "solid" },
  })), {
    xaxis: { title: { text: "Year" } }, yaxis: { title: { text: "Gate" }, range: [-0.03, 1.03] },
    showlegend: true, legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
    shapes: [{ type: "line", x0: years[now], x1: years[now], y0: 0, y1: 1, line: { color: "#333" } }],
  });
  tabulate("evolution-values", `Year ${years[now]}`, [
    ["Task", ...experts.map((size) => `g${size}`)],
    ...tasks.map((task, k) => [task, ...gates[now][k].map((gate) => gate.toFixed(2))]),
  ]);
  return `Year ${years[now]}`;
}

function exploreReadings({ keys, claims, rows }) {
  const lists = keys.map(([key, levels]) => {
    const label = byId("readings-choices").appendChild(document.createElement("label"));
    const list = Object.assign(document.createElement("select"), { name: key, onchange: show });
    list.append(new Option("any", ""), ...levels.map((level) => new Option(level)));
    label.append(key, list);
    return list;
  });
  function show() {
    const chosen = rows.filter((row) => lists.every((list, k) => ["", row.levels[k]].includes(list.value)));
    const counts = claims.map(([id, shows]) => {
      const own = chosen.filter((row) => row.id === id);
      return { id, shows, holds: own.filter((row) => row.holds).length, of: own.length };
    });
    draw("readings-plot", [{
      type: "bar", x: counts.map((c) => c.id), y: counts.map((c) => (c.of ? (100 * c.holds) / c.of : null)),
      marker: { color: BLUE }, hoverinfo: "skip",
    }], { yaxis: { range: [0, 100], title: { text: "Runs that show it (%)" } } });
    tabulate("readings-values", chosen.length ? "" : "No reading that was run has all of these settings.", [
      ["Claim", "What a run must show", "Runs"],
      ...counts.map((c) => [c.id, c.shows, `${c.holds} of ${c.of}`]),
    ]);
  }
  show();
}

function showRules(edges) {
  const rules = [...new Set(edges.flat())];
  const end = (k) => edges.map((edge) => rules.indexOf(edge[k]));
  draw("rules-plot", [{
    type: "sankey", arrangement: "fixed", hoverinfo: "skip", node: { label: rules.map(plain), color: BLUE, pad: 12, thickness: 8 },
    link: { source: end(0), target: end(1), value: edges.map(() => 1), color: "rgba(0,114,178,0.13)" },
  }], { height: 760 });
}

if (data.walks) explore("walk-sequence", "walk-step", data.walks.sequences, (walk) => walk.rooms.length, showWalk);
if (data.evolutions.length) explore("evolution-run", "evolution-year", data.evolutions, (run) => run.years.length, showEvolution);
if (data.readings) exploreReadings(data.readings);
showRules(data.rules);
