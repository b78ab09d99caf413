// A lane per peer for each chosen object, and one of its keys plotted beneath.
const RECORD = 1, INSTANCE = 2, OWNER = 4, RUNNING = INSTANCE | OWNER;
const WIDTH = 1130, LEFT = 130, RIGHT = 960, LINES_NAMED = 6;
const DASHES = ["", "7 3", "2 3", "10 3 2 3", "4 4", "1 5"];
const span = { from: 0, to: run.end };
const xOf = (time) => LEFT + ((RIGHT - LEFT) * (Math.max(span.from, Math.min(span.to, time)) - span.from)) / (span.to - span.from);
const inSpan = (time) => time >= span.from && time <= span.to;
const chosenKeys = new Map();

function holdWords(bits) {
  if (!bits) return "no record";
  if ((bits & RUNNING) === RUNNING) return "owns and runs it";
  return bits & OWNER ? "thinks it is the owner" : bits & INSTANCE ? "has an instance" : "holds the record";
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
  const xs = spread(marks.map((mark) => xOf(mark.time)), 20, LEFT, RIGHT + 60);
  return marks.map((mark, place) => {
    const x = xOf(mark.time), y = middles.get(mark.peer) ?? top;
    return svg("g", { class: mark.root ? "pin dropped" : "pin" }, svg("title", {}, mark.text),
      svg("path", { class: "thin", opacity: 0.55, d: `M${xs[place]} 19L${x} ${top}V${y}` }),
      svg("circle", { class: "hollow", cx: x, cy: y, r: 3 }),
      svg("rect", { class: "solid", x: xs[place] - 9, y: 1, width: 18, height: 18, rx: mark.root ? 2 : 9 }),
      label(xs[place], 14, mark.number, { "text-anchor": "middle" }));
  });
}

function withCursor(drawing, top, bottom, update) {
  const cursor = svg("path", { class: "thin cursor", "stroke-dasharray": "3 3" });
  drawing.append(cursor);
  drawing.onclick = (event) => {
    const box = drawing.getBoundingClientRect(), x = ((event.clientX - box.left) * WIDTH) / box.width;
    if (x >= LEFT && x <= RIGHT) setTime(span.from + ((x - LEFT) / (RIGHT - LEFT)) * (span.to - span.from));
  };
  drawing.update = () => {
    cursor.setAttribute("d", inSpan(clock.now) ? `M${xOf(clock.now)} ${top}V${bottom}` : "");
    update();
  };
  drawing.update();
  return drawing;
}

function laneChart(object, index) {
  const lanes = lanesOf(object), pitch = lanes.length > 10 ? 15 : 24, top = run.marks.length ? 34 : 4;
  const middles = new Map(lanes.map(([peer], row) => [peer, top + pitch * (row + 0.5)]));
  const bottom = top + pitch * lanes.length + 24;
  const states = lanes.map(([peer]) => label(RIGHT + 10, middles.get(peer) + 4, "", { class: "quiet hold" }));
  const rows = lanes.map(([peer, points]) => svg("g", { class: "lane" },
    label(LEFT - 8, middles.get(peer) + 4, shorten(peerName(peer), 17), { class: peerClass(peer), "text-anchor": "end" }),
    stretches(points, (bits, x, width, when) => bits > 0 && svg("g", {},
      svg("title", {}, `${peerName(peer)}: ${holdWords(bits)} ${when}`),
      holdShapes(bits, x, width, middles.get(peer), pitch * 0.7)))));
  const drawing = chart(WIDTH, bottom + 20, `Which peers held ${object.name} over time`,
    timeAxis(span.from, span.to, xOf, top, bottom), rows, states,
    label(LEFT - 8, bottom - 8, "gaps, overlaps", { class: "quiet", "text-anchor": "end" }),
    runnersRow(runnersOf(object), bottom - 12), pins(index, middles, top));
  return withCursor(drawing, top, bottom, () => lanes.forEach(([, points], row) => {
    states[row].textContent = holdWords(pointAt(points, clock.now)?.[1]);
  }));
}

function valueScale(copies, top, bottom) {
  const values = [...new Set(copies.flatMap(([, points]) => points.map((point) => point[1])))].filter((each) => each !== null);
  if (values.some((value) => typeof value !== "number")) {
    const rank = new Map(values.map((value, index) => [value, index]));
    return {
      y: (value) => bottom - ((bottom - top) * (rank.get(value) + 0.5)) / values.length,
      ticks: values.filter((_, index) => index % Math.ceil(values.length / 6) === 0),
    };
  }
  const isCount = values.every((value) => Number.isInteger(value) && Math.abs(value) < 1e5);
  const least = values.reduce((a, b) => Math.min(a, b), isCount ? 0 : values[0]), most = values.reduce((a, b) => Math.max(a, b), least);
  const margin = (most - least) * 0.12 || Math.abs(most) * 0.1 || 1, low = least - margin, high = most + margin;
  const marked = ticks(low, high, 5).filter((value) => Number.isInteger(value) || !values.every(Number.isInteger));
  return { y: (value) => bottom - ((bottom - top) * (value - low)) / (high - low), ticks: marked };
}

function stepPath(points, y) {
  let path = "", drawing = false;
  points.forEach(([from, value], index) => {
    const to = points[index + 1]?.[0] ?? run.end, visible = value !== null && to >= span.from && from <= span.to;
    if (visible) path += `${drawing ? "L" : "M"}${xOf(from)} ${y(value)}H${xOf(to)}`;
    drawing = visible;
  });
  return path;
}

function plot(object, key, copies) {
  const top = 4, bottom = 120, scale = valueScale(copies, top, bottom);
  const ordered = [...copies].sort(castFirst), cast = copies.filter(([peer]) => isInCast(peer)).length;
  const named = ordered.slice(0, copies.length > LINES_NAMED ? Math.min(LINES_NAMED, Math.max(3, cast)) : LINES_NAMED);
  const stroke = (peer, rank) => ({ class: `line ${peerClass(peer)}`, "stroke-dasharray": DASHES[rank] });
  const readings = named.map((_, rank) => label(RIGHT + 38, 14 + 17 * rank, "", { class: "reading" }));
  const drawing = chart(WIDTH, bottom + 20, `${key} of ${object.name} in each peer's copy`,
    timeAxis(span.from, span.to, xOf, top, bottom),
    scale.ticks.map((value) => [
      svg("path", { class: "rule", d: `M${LEFT} ${scale.y(value)}H${RIGHT}` }),
      label(LEFT - 8, scale.y(value) + 4, shorten(String(value), 18), { class: "quiet", "text-anchor": "end" })]),
    ordered.slice(LINES_NAMED).map(([, points]) => svg("path", { class: "thin quiet", opacity: 0.4, d: stepPath(points, scale.y) })),
    // Copies mostly agree, so each line is nudged to stay visible beside the others.
    named.map(([peer, points], rank) => [
      svg("path", { ...stroke(peer, rank), d: stepPath(points, (value) => scale.y(value) + (rank % 2 ? -1 : 1) * 2.5 * Math.ceil(rank / 2)) }),
      svg("path", { ...stroke(peer, rank), d: `M${RIGHT + 10} ${10 + 17 * rank}h23` })]),
    readings, ordered.length > named.length && label(RIGHT + 10, 14 + 17 * named.length, `${ordered.length - named.length} more, thin`, { class: "quiet" }));
  return withCursor(drawing, top, bottom, () => named.forEach(([peer, points], rank) => {
    const value = pointAt(points, clock.now)?.[1] ?? "none";
    readings[rank].textContent = `${shorten(peerName(peer), 9)} ${shorten(String(typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(4) : value), 10)}`;
  }));
}

// A key that the cause wrote, or else one that changed. Time stamps come last.
function tellingKey(object, index) {
  const worth = ([key, copies]) => -4 * /time$/i.test(key) + 2 * run.marks.some((mark) => mark.object === index && mark.key === key)
    + (new Set(copies.flatMap(([, points]) => points.map((point) => point[1]).filter((value) => value !== null))).size > 1);
  return object.values.reduce((best, each, place) => (worth(each) > worth(object.values[best]) ? place : best), 0);
}

function timeline(index) {
  const object = run.objects[index], holder = html("div");
  const keys = html("select", { class: "key" }, object.values.map(([key], place) => html("option", { value: place }, key)));
  keys.value = chosenKeys.get(index) ?? tellingKey(object, index);
  keys.onchange = () => {
    chosenKeys.set(index, keys.value);
    holder.replaceChildren(plot(object, ...object.values[keys.value]));
  };
  if (object.values.length) keys.onchange();
  return html("figure", {},
    html("h3", {}, object.name, !object.name.startsWith(object.prefab) && html("span", { class: "quiet" }, ` (${object.prefab})`)),
    laneChart(object, index), object.values.length > 0 && html("label", {}, "Each peer's value of ", keys), holder);
}

// A race is over in milliseconds, so if most of the cause lies close to its root, start there.
function spanOfCause() {
  const root = run.marks.find((mark) => mark.root), onObjects = run.marks.filter((mark) => mark.object >= 0);
  if (!root || onObjects.length < 3) return {};
  const distances = onObjects.map((mark) => Math.abs(mark.time - root.time)).sort((a, b) => a - b);
  const reach = Math.max(400, 2.5 * distances[Math.floor(distances.length * 0.7)]);
  return reach < run.end / 8 ? { from: Math.max(0, root.time - reach), to: Math.min(run.end, root.time + reach) } : {};
}

function startTimelines() {
  Object.assign(span, spanOfCause());
  const involved = [...new Set(run.marks.map((mark) => mark.object))].filter((index) => index >= 0).sort((a, b) => a - b).slice(0, 3)
    .sort((a, b) => run.objects[a].changes[0][0] - run.objects[b].changes[0][0]);
  const draw = () => {
    const chosen = byId("object").value;
    show("timelines", chosen ? chosen.split(",").map((index) => timeline(+index)) : html("p", {}, "This run has no objects."));
    byId("wider").disabled = span.to - span.from >= run.end;
    byId("span").textContent = byId("wider").disabled ? "the whole run" : `${seconds(span.from)} to ${seconds(span.to)} of ${seconds(run.end)}`;
  };
  const zoom = (factor) => {
    const length = Math.min(run.end, Math.max(20, (span.to - span.from) * factor));
    span.from = Math.max(0, Math.min(run.end - length, clock.now - length / 2));
    span.to = span.from + length;
    draw();
  };
  const together = involved.length > 1 ? [[involved.join(), `the ${involved.length} in the cause`]] : [];
  offer("object", [...together, ...run.objects.map((object, index) => [index, object.name])], draw);
  byId("closer").onclick = () => zoom(1 / 3);
  byId("wider").onclick = () => zoom(3);
  show("lane-legend",
    [[RECORD, "holds the record"], [RECORD | INSTANCE, "has an instance"], [RECORD | OWNER, "believes it owns it, with no instance"],
      [RECORD | RUNNING, "owns and runs it"]].map(([bits, text]) => swatch(text, holdShapes(bits, 1, 24, 7, 13))),
    [["gap", "nobody runs it"], ["overlap", "two run it"]].map(([name, text]) => swatch(text, svg("rect", { class: name, x: 1, y: 1, width: 24, height: 12 }))),
    run.marks.length > 0 && html("span", {}, "Numbers are the lines of the cause."));
  clock.listeners.push(() => {
    if (inSpan(clock.now)) byId("timelines").querySelectorAll(".chart").forEach((drawing) => drawing.update());
    else zoom(1);
  });
  draw();
}
