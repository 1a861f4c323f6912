// Zoom and search inside an exported picture. Names are read from the document as text, and are
// written back only as text.
"use strict";

const LABEL_PADDING = 4;
const CHARACTER_WIDTH = 6.6;
const SLACK = 0.002; // Positions are rounded to thousandths of a pixel.

const svg = document.querySelector("svg");
const status = document.getElementById("status");
const reset = document.getElementById("reset");

function readFrame(group) {
  const [title, rect, text] = group.children;
  const [name, ...weights] = title.textContent.split("\n");
  return {
    group, rect, text, name, weights,
    own: group.dataset.own ?? name,
    node: group.dataset.node,
    row: Number(group.dataset.row),
    x: Number(rect.getAttribute("x")),
    width: Number(rect.getAttribute("width")),
  };
}

// Side by side there are two, and a side that weighs nothing has no frames.
const graphs = Array.from(document.querySelectorAll(".frames"), (element) => {
  const frames = Array.from(element.children, readFrame);
  return { frames, root: frames[0], zoomed: frames[0] };
}).filter((graph) => graph.root);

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
  return frame.row > 0 && frame.name !== "" && pattern.test(frame.name);
}

function drawGraph({ frames, root, zoomed }) {
  for (const frame of frames) {
    const isInside = zoomed && contains(zoomed, frame);
    const isAbove = !isInside && (zoomed ? contains(frame, zoomed) : frame === root);
    const x = isInside ? (frame.x - zoomed.x) * root.width / zoomed.width : 0;
    const width = isInside ? frame.width * root.width / zoomed.width : root.width;

    frame.group.classList.toggle("hidden", !isInside && !isAbove);
    frame.group.classList.toggle("dimmed", pattern ? !isMatch(frame) : isAbove);
    frame.rect.setAttribute("x", x);
    frame.rect.setAttribute("width", width > 3 ? width - 1 : width);
    frame.text.setAttribute("x", x + LABEL_PADDING);
    frame.text.textContent = fitLabel(frame, width);
  }
}

function draw() {
  graphs.forEach(drawGraph);
  reset.classList.toggle("hidden", graphs.every((graph) => graph.zoomed === graph.root));
  status.textContent = summary;
}

// The other side follows to the same call path, or shows only its root if it lacks that.
function zoom(target) {
  for (const graph of graphs)
    graph.zoomed = !target ? graph.root : graph.frames.find(
      (frame) => frame === target || (target.node && frame.node === target.node));
  draw();
}

// A match beneath another adds nothing, so each stack counts once.
function measureMatches({ frames, root }) {
  let covered = 0;
  let reached = 0;
  for (const frame of frames.filter(isMatch).sort((a, b) => a.x - b.x)) {
    covered += Math.max(frame.x + frame.width - Math.max(frame.x, reached), 0);
    reached = Math.max(frame.x + frame.width, reached);
  }
  return `${(100 * covered / root.width).toFixed(1)}%`;
}

function search() {
  const text = prompt(svg.dataset.prompt, pattern?.source ?? "");
  if (text === null)
    return;
  try {
    pattern = text === "" ? null : new RegExp(text);
    summary = pattern
      ? svg.dataset.matched.replace("{share}", graphs.map(measureMatches).join(" / ")) : "";
  } catch {
    pattern = null;
    summary = svg.dataset.invalid;
  }
  draw();
}

for (const frame of graphs.flatMap((graph) => graph.frames)) {
  frame.group.addEventListener("click", () => zoom(frame));
  frame.group.addEventListener("mouseleave", () => status.textContent = summary);
  frame.group.addEventListener("mouseenter",
    () => status.textContent = [frame.name, ...frame.weights].filter(Boolean).join(" · "));
}
reset.addEventListener("click", () => zoom(null));
document.getElementById("search").addEventListener("click", search);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape")
    zoom(null);
});
draw();

// In a web page, the keys and the scrolling are the page's.
if (svg === document.documentElement && graphs.length > 0) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      search();
    }
  });

  // One deep stack makes a flame graph far taller than the window, so it opens at the root, and the
  // heading follows.
  document.addEventListener("scroll", () =>
    document.getElementById("heading").setAttribute("transform", `translate(0 ${window.scrollY})`));
  window.addEventListener("load", () =>
    window.scrollTo(0, Number(graphs[0].root.rect.getAttribute("y")) + 60 - window.innerHeight));
}
