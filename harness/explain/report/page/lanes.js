// A lane for each peer that held an object, with the lines of the cause pinned to them.
const RECORD = 1, INSTANCE = 2, OWNER = 4, RUNNING = INSTANCE | OWNER;

function holdWords(bits) {
  if (!bits) return "no ZDO";
  if ((bits & RUNNING) === RUNNING) return "owns and runs it";
  return bits & OWNER ? "thinks it is the owner" : bits & INSTANCE ? "has an instance" : "holds the ZDO";
}

function holdShapes(bits, x, width, middle, height) {
  const bar = (name, size) => svg("rect", { class: name, x, width, y: middle - size / 2, height: size });
  if ((bits & RUNNING) === RUNNING) return [bar("owner", height)];
  return [bar("record", 2), bits & OWNER ? bar("idle", height - 1) : bits & INSTANCE ? bar("instance", height * 0.6) : null];
}

// For pairs that start with a peer: the server and those in the cause go before the rest of a crowd.
const isInCast = (peer) => run.peers[peer].role !== "client" || run.marks.some((mark) => mark.peer === peer);
const castFirst = ([a], [b]) => isInCast(b) - isInCast(a) || a - b;

function lanesOf(object) {
  const lanes = new Map();
  for (const [time, peer, bits] of object.changes) {
    if (!lanes.has(peer)) lanes.set(peer, []);
    lanes.get(peer).push([time, bits]);
  }
  return [...lanes].sort(castFirst);
}

// How many peers run the object over time: 0, 1, 2 for more, or null while nobody holds it.
function runnersOf(object) {
  const holds = new Map(), points = [];
  for (const [time, peer, bits] of object.changes) {
    holds.set(peer, bits);
    const all = [...holds.values()];
    const count = all.some(Boolean) ? Math.min(2, all.filter((each) => (each & RUNNING) === RUNNING).length) : null;
    if (points.at(-1)?.[0] === time) points.pop();
    if (points.at(-1)?.[1] !== count) points.push([time, count]);
  }
  return points;
}

function stretches(points, draw) {
  return points.map(([from, state], index) => {
    const to = points[index + 1]?.[0] ?? run.end;
    if (to < span.from || from > span.to) return null;
    return draw(state, xOf(from), Math.max(1.5, xOf(to) - xOf(from)), `from ${seconds(from)} to ${seconds(to)}`);
  });
}

function runnersRow(points, middle) {
  return stretches(points, (count, x, width, when) => {
    if (count === null || count === 1) return null;
    const [name, words] = count ? ["overlap", "two run it"] : ["gap", "nobody runs it"];
    return svg("g", {}, svg("title", {}, `${name}: ${words} ${when}`),
      svg("rect", { class: name, x, width, y: middle - 7, height: 14 }),
      width > 50 && label(x + width / 2, middle + 4, width > 100 ? words : name, { class: "halo", "text-anchor": "middle" }));
  });
}

// The cause's numbered lines, each tied to the lane of the peer that it happened on.
function pins(index, middles, top) {
  const marks = run.marks.map((mark, place) => ({ ...mark, number: place + 1 }))
    .filter((mark) => inSpan(mark.time) && (mark.object === index || mark.object < 0)).sort((a, b) => a.time - b.time);
  const xs = spread(marks.map((mark) => xOf(mark.time)), 20, 10, frame.width - 10);
  return marks.map((mark, place) => {
    const x = xOf(mark.time), y = middles.get(mark.peer) ?? top;
    return svg("g", { class: mark.root ? "pin dropped" : "pin" }, svg("title", {}, mark.text),
      svg("path", { class: "thin", opacity: 0.55, d: `M${xs[place]} 19L${x} ${top}V${y}` }),
      svg("circle", { class: "hollow", cx: x, cy: y, r: 3 }),
      svg("rect", { class: "solid", x: xs[place] - 9, y: 1, width: 18, height: 18, rx: mark.root ? 2 : 9 }),
      label(xs[place], 14, mark.number, { "text-anchor": "middle" }));
  });
}

// On a narrow page each lane has its name and state above it, and on a wide one at its two ends.
function laneChart(object, index) {
  const lanes = lanesOf(object), stacked = isNarrow(), top = run.marks.length ? 34 : 4;
  const thickness = stacked || lanes.length > 10 ? 11 : 17, pitch = thickness + (stacked ? 21 : lanes.length > 10 ? 4 : 7);
  const middleOf = (row) => top + pitch * (row + 1) - thickness / 2 - 3;
  const middles = new Map(lanes.map(([peer], row) => [peer, middleOf(row)])), bottom = top + pitch * (lanes.length + 1);
  const caption = (middle, text, style) => (stacked ? label(frame.left, middle - 10, text, { class: `halo ${style}` })
    : label(frame.left - 8, middle + 4, text, { class: style, "text-anchor": "end" }));
  const states = lanes.map(([peer]) => (stacked ? label(frame.right, middles.get(peer) - 10, "", { class: "halo quiet hold", "text-anchor": "end" })
    : label(frame.right + 10, middles.get(peer) + 4, "", { class: "quiet hold" })));
  const rows = lanes.map(([peer, points], row) => svg("g", { class: isFollowed(peer) ? "lane followed" : "lane" },
    isFollowed(peer) && svg("rect", { class: "band", x: 0, y: top + pitch * row, width: frame.width, height: pitch }),
    stretches(points, (bits, x, width, when) => bits > 0 && svg("g", {},
      svg("title", {}, `${peerName(peer)}: ${holdWords(bits)} ${when}`),
      holdShapes(bits, x, width, middles.get(peer), thickness)))));
  const drawing = chart(frame.width, bottom + 20, `Which peers held ${object.name} over time`, spanAxis(top, bottom), rows,
    caption(middleOf(lanes.length), "gaps, overlaps", "quiet"), runnersRow(runnersOf(object), middleOf(lanes.length)),
    pins(index, middles, top), states,
    lanes.map(([peer]) => caption(middles.get(peer), shorten(peerName(peer), 17), `${peerClass(peer)}${isFollowed(peer) ? " followed" : ""}`)));
  return withCursor(drawing, top, bottom, () => lanes.forEach(([, points], row) => {
    states[row].textContent = holdWords(pointAt(points, clock.now)?.[1]);
  }));
}
