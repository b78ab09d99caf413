// Times are milliseconds, and peers are indices into run.peers. Text enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("data").textContent);
const clock = { now: 0, listeners: [] };

function setTime(time) {
  clock.now = Math.round(Math.max(0, Math.min(run.end, time)));
  for (const listener of clock.listeners) listener();
}

// The peer that the reader chose, or -1. Every section follows it.
const following = { peer: -1, listeners: [] };
const isFollowed = (peer) => peer === following.peer;

function follow(peer) {
  following.peer = peer;
  for (const listener of following.listeners) listener();
}

// Each is told of a finding or refusal that was clicked: its time, object, key and player.
const momentListeners = [];
// Charts are drawn in real pixels, so that their text keeps its size. These redraw when the width changes.
const resizeListeners = [];
const isNarrow = () => matchMedia("(max-width: 700px)").matches;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const chart = (width, height, label, ...children) =>
  svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, children);
const show = (id, ...children) => byId(id).replaceChildren(fill(new DocumentFragment(), {}, children));
const label = (x, y, text, attributes = {}) => svg("text", { x, y, ...attributes }, text);
const swatch = (text, ...shapes) => html("span", {}, svg("svg", { width: 26, height: 14 }, shapes), text);

const seconds = (time) => `${(time / 1000).toFixed(3)} s`;
const whole = (number) => Math.round(number).toLocaleString("en-US");
const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const peerName = (peer) => run.peers[peer].name;
const peerClass = (peer) => `p${run.peers[peer].role === "client" ? 1 + ((peer + 6) % 7) : 0}`;
const peerChoices = () => run.peers.map((peer, index) => [index, peer.name]);

function offer(id, choices, changed) {
  show(id, choices.map(([value, text]) => html("option", { value }, shorten(text, 60))));
  byId(id).onchange = changed;
}

// A heading that starts with # is that of a column of numbers.
function table(headings, rows, boldRow = -1) {
  const style = (column) => ({ class: headings[column].startsWith("#") ? "number" : "" });
  return html("table", {},
    html("thead", {}, html("tr", {}, headings.map((text, column) => html("th", style(column), text.replace(/^#/, ""))))),
    html("tbody", {}, rows.map((row, place) => html("tr", { class: place === boldRow ? "followed" : "" }, row.map((cell, column) => html("td", style(column), cell))))));
}

// How many of the points, which are in order of time, have come by `time`.
function countUntil(points, time) {
  let low = 0, high = points.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[middle][0] <= time) low = middle + 1; else high = middle;
  }
  return low;
}

const pointAt = (points, time) => points[countUntil(points, time) - 1];

function ticks(low, high, most) {
  const rough = (high - low) / most, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough), first = Math.ceil(low / step);
  const count = Math.max(0, Math.min(most + 1, Math.floor(high / step) - first + 1)) || 0;
  return Array.from({ length: count }, (_, index) => +((first + index) * step).toPrecision(12));
}

function timeAxis(from, to, x, top, bottom, most = 12) {
  return ticks(from, to, most).map((time) => [
    svg("path", { class: "rule", d: `M${x(time)} ${top}V${bottom}` }),
    label(x(time), bottom + 14, `${time / 1000} s`, { class: "quiet", "text-anchor": "middle" }),
  ]);
}

// Positions in rising order, moved apart so that what is drawn at them does not overlap.
function spread(positions, gap, low, high) {
  const moved = [];
  for (const position of positions) moved.push(Math.max(position, (moved.at(-1) ?? low - gap) + gap));
  for (let index = moved.length - 1; index >= 0; index--) {
    moved[index] = Math.min(moved[index], (moved[index + 1] ?? high + gap) - gap);
  }
  return moved;
}
