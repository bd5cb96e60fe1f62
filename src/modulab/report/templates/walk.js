"use strict";
// Step through a maze: a row for each room, and a column for each learner.

function addRoom(table, sequence, room, current) {
  const row = table.insertRow();
  addHtml(row, "th", { scope: "row" }, `${room + 1}. ${sequence.rooms[room]}`);
  if (room === current) row.setAttribute("aria-current", "step");

  const right = sequence.right[room];
  addHtml(row, "td", {}, right);
  for (const responses of sequence.given) {
    if (room > current) {
      addHtml(row, "td");
    } else if (responses[room] === right) {
      addHtml(row, "td", { class: "right" }, `✓ ${responses[room]}`);
    } else {
      addHtml(row, "td", { class: "wrong" }, `✗ ${responses[room]}`);
    }
  }
}

function showWalk(sequence, current) {
  const table = emptied("walk-rooms");
  for (const room of sequence.rooms.keys()) addRoom(table, sequence, room, current);

  const outcomes = emptied("walk-outcomes");
  addHtml(outcomes, "th", { scope: "row", colspan: 2 }, "The whole maze");
  for (const isSolved of sequence.solved) {
    addHtml(outcomes, "td", {}, isSolved ? "solved" : "not solved");
  }

  const place = `Room ${current + 1} of ${sequence.rooms.length}: ${sequence.rooms[current]}`;
  byId("walk-place").textContent = place;
  return place;
}

if (data.walks) {
  followSlider("walk", data.walks.sequences, (sequence) => sequence.rooms.length, showWalk);
}
