// Zoom and search inside an exported picture. Names are read from the document as text, and are
// written back only as text.
"use strict";

const LABEL_PADDING = 4;
const CHARACTER_WIDTH = 6.6;
const SLACK = 0.002; // Positions are rounded to thousandths of a pixel.

const svg = document.documentElement;
const status = document.getElementById("status");
const reset = document.getElementById("reset");

const frames = Array.from(document.querySelectorAll("#frames > g"), (group) => {
  const [title, rect, text] = group.children;
  const [name, ...weights] = title.textContent.split("\n");
  return {
    group, rect, text, name, weights,
    own: group.dataset.own ?? name,
    row: Number(group.dataset.row),
    x: Number(rect.getAttribute("x")),
    width: Number(rect.getAttribute("width")),
  };
});

const root = frames[0];
let zoomed = root;
let pattern = null;
let summary = "";

function fitLabel(frame, width) {
  const room = Math.floor((width - 2 * LABEL_PADDING) / CHARACTER_WIDTH);
  if (room < 3)
    return "";
  const characters = Array.from(frame.name.length <= room ? frame.name : frame.own);
  return characters.length <= room ? characters.join("")
    : characters.slice(0, room - 1).join("") + "…";
}

function contains(outer, inner) {
  return outer.row <= inner.row && inner.x >= outer.x - SLACK
    && inner.x + inner.width <= outer.x + outer.width + SLACK;
}

function isMatch(frame) {
  return frame !== root && frame.name !== "" && pattern.test(frame.name);
}

function draw() {
  const scale = root.width / zoomed.width;
  for (const frame of frames) {
    const isInside = contains(zoomed, frame);
    const isAbove = !isInside && contains(frame, zoomed);
    const x = isInside ? (frame.x - zoomed.x) * scale : 0;
    const width = isInside ? frame.width * scale : root.width;

    frame.group.classList.toggle("hidden", !isInside && !isAbove);
    frame.group.classList.toggle("dimmed", pattern ? !isMatch(frame) : isAbove);
    frame.rect.setAttribute("x", x);
    frame.rect.setAttribute("width", width > 3 ? width - 1 : width);
    frame.text.setAttribute("x", x + LABEL_PADDING);
    frame.text.textContent = fitLabel(frame, width);
  }
  reset.classList.toggle("hidden", zoomed === root);
  status.textContent = summary;
}

function zoom(frame) {
  zoomed = frame;
  draw();
}

// A match beneath another adds nothing, so each stack counts once.
function measureMatches() {
  let covered = 0;
  let reached = 0;
  for (const frame of frames.filter(isMatch).sort((a, b) => a.x - b.x)) {
    covered += Math.max(frame.x + frame.width - Math.max(frame.x, reached), 0);
    reached = Math.max(frame.x + frame.width, reached);
  }
  return covered / root.width;
}

function search() {
  const text = prompt(svg.dataset.prompt, pattern?.source ?? "");
  if (text === null)
    return;
  try {
    pattern = text === "" ? null : new RegExp(text);
    summary = pattern
      ? svg.dataset.matched.replace("{share}", `${(100 * measureMatches()).toFixed(1)}%`) : "";
  } catch {
    pattern = null;
    summary = svg.dataset.invalid;
  }
  draw();
}

for (const frame of frames) {
  frame.group.addEventListener("click", () => zoom(frame));
  frame.group.addEventListener("mouseleave", () => status.textContent = summary);
  frame.group.addEventListener("mouseenter",
    () => status.textContent = [frame.name, ...frame.weights].filter(Boolean).join(" · "));
}
reset.addEventListener("click", () => zoom(root));
document.getElementById("search").addEventListener("click", search);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape")
    zoom(root);
  if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    search();
  }
});

// One deep stack makes a flame graph far taller than the window, so it opens at the root, and the
// heading follows.
document.addEventListener("scroll", () =>
  document.getElementById("heading").setAttribute("transform", `translate(0 ${window.scrollY})`));

if (root) {
  draw();
  window.addEventListener("load", () =>
    window.scrollTo(0, Number(root.rect.getAttribute("y")) + 60 - window.innerHeight));
}
