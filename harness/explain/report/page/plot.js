// One key of an object, as every peer has it. No line is left out, and no reading is cut short.
const DASHES = ["", "7 3", "2 3", "10 3 2 3", "4 4", "1 4"], LETTER_WIDTH = 7, FAN_PIXELS = 14;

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

// Writes numbers with few digits, but enough to tell these values apart.
function readingsOf(values) {
  const round = (value, digits) => (typeof value !== "number" || Number.isInteger(value) ? value
    : +value.toPrecision(Math.max(digits, Math.trunc(Math.abs(value)).toFixed(0).length + 1)));
  let digits = 4;
  while (digits < 17 && new Set(values.map((value) => round(value, digits))).size < new Set(values).size) digits++;
  return (value) => spelt(round(value, digits));
}

const spelt = (value) => (typeof value === "number" && Math.abs(value) >= 1e4 && Math.abs(value) < 1e21
  ? value.toLocaleString("en-US", { maximumFractionDigits: 6 }) : String(value ?? "none"));

// Labels that are too long for the margin go inside the plot, above their lines.
function valueAxis(scale) {
  const texts = scale.ticks.map(spelt), isInside = texts.some((text) => text.length * LETTER_WIDTH > frame.left - 8);
  const room = Math.floor((frame.right - frame.left) / LETTER_WIDTH);
  return [
    scale.ticks.map((value) => svg("path", { class: "rule", d: `M${frame.left} ${scale.y(value)}H${frame.right}` })),
    scale.ticks.map((value, place) => (isInside ? label(frame.left + 2, scale.y(value) - 3, shorten(texts[place], room), { class: "halo quiet" })
      : label(frame.left - 8, scale.y(value) + 4, texts[place], { class: "quiet", "text-anchor": "end" }))),
  ];
}

function plot(object, { key, records, memories }) {
  const top = 14, bottom = records.length > 5 ? 170 : 130, scale = valueScale([...records, ...memories], top, bottom);
  const ordered = [...records].sort(castFirst), remembered = new Map(memories);
  const stroke = (peer, rank) =>
    ({ class: `line ${peerClass(peer)}${isFollowed(peer) ? " followed" : ""}`, "stroke-dasharray": DASHES[rank % DASHES.length] });
  // Copies mostly agree, so each line is nudged to stay visible beside the others.
  const nudge = (rank) => (rank % 2 ? -1 : 1) * Math.min(2.5, FAN_PIXELS / ordered.length) * Math.ceil(rank / 2);
  const [rules, labels] = valueAxis(scale), readings = html("ul", { class: "readings" });
  const drawing = chart(frame.width, bottom + 20, `${key} of ${object.name} in each peer's copy`, spanAxis(top, bottom), rules,
    ordered.map(([peer, points], rank) =>
      svg("path", { ...stroke(peer, rank), "data-peer": peerName(peer), d: stepPath(points, (value) => scale.y(value) + nudge(rank)) })),
    memories.map(([peer, points]) => svg("path", { class: `line memory ${peerClass(peer)}`, d: stepPath(points, scale.y) })), labels);
  const sample = (style) => svg("svg", { width: 24, height: 14 }, svg("path", { ...style, d: "M3 7h20" }));
  const valueNow = (points) => pointAt(points ?? [], clock.now)?.[1] ?? null;
  withCursor(drawing, top, bottom, () => {
    const values = ordered.map(([, points]) => valueNow(points)), spell = readingsOf(values), reference = values.find((value) => value !== null);
    readings.replaceChildren(...ordered.map(([peer], rank) => {
      const differs = values[rank] !== null && values[rank] !== reference, memory = valueNow(remembered.get(peer));
      return html("li", { class: `reading${differs ? " differs" : ""}${isFollowed(peer) ? " followed" : ""}` },
        sample(stroke(peer, rank)), `${peerName(peer)} `, html("span", { class: "value" }, spell(values[rank])),
        memory !== null && [", ", sample({ class: `line memory ${peerClass(peer)}` }), html("span", { class: "memory-value" }, `${memory} in memory`)]);
    }));
  });
  return [drawing, readings];
}

// A key that the cause wrote, or else one on which copies disagree, or that changed. Time stamps come last.
function tellingKey(object, index) {
  const variety = (values) => new Set(values.filter((value) => value !== null)).size > 1;
  const worth = ({ key, records, memories }) => -8 * /time$/i.test(key)
    + 4 * run.marks.some((mark) => mark.object === index && mark.key === key)
    + 2 * (memories.length > 0 || variety(records.map(([, points]) => points.at(-1)[1])))
    + variety(records.flatMap(([, points]) => points.map((point) => point[1])));
  return object.values.reduce((best, each, place) => (worth(each) > worth(object.values[best]) ? place : best), 0);
}
