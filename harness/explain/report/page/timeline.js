// The chosen objects over a span of time: each one's lanes, and one of its keys plotted beneath.
const span = { from: 0, to: run.end };
const frame = { width: 0, left: 0, right: 0 };
const xOf = (time) =>
  frame.left + ((frame.right - frame.left) * (Math.max(span.from, Math.min(span.to, time)) - span.from)) / (span.to - span.from);
const inSpan = (time) => time >= span.from && time <= span.to;
const spanAxis = (top, bottom) => timeAxis(span.from, span.to, xOf, top, bottom, Math.floor((frame.right - frame.left) / 66));
const chosenKeys = new Map();

function withCursor(drawing, top, bottom, update) {
  const cursor = svg("path", { class: "thin cursor", "stroke-dasharray": "3 3" });
  drawing.append(cursor);
  drawing.onclick = (event) => {
    const box = drawing.getBoundingClientRect(), x = ((event.clientX - box.left) * frame.width) / box.width;
    if (x >= frame.left && x <= frame.right) setTime(span.from + ((x - frame.left) / (frame.right - frame.left)) * (span.to - span.from));
  };
  drawing.update = () => {
    cursor.setAttribute("d", inSpan(clock.now) ? `M${xOf(clock.now)} ${top}V${bottom}` : "");
    update();
  };
  drawing.update();
  return drawing;
}

function timeline(index) {
  const object = run.objects[index], holder = html("div");
  const keys = html("select", { class: "key", autocomplete: "off" }, object.values.map(({ key }, place) => html("option", { value: place }, key)));
  keys.value = chosenKeys.get(index) ?? tellingKey(object, index);
  keys.onchange = () => {
    chosenKeys.set(index, keys.value);
    holder.replaceChildren(...plot(object, object.values[keys.value]));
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
    const chosen = byId("object").value, width = byId("timelines").clientWidth;
    Object.assign(frame, isNarrow() ? { width, left: 40, right: width - 18 } : { width, left: 130, right: width - 160 });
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
    [[RECORD, "holds the ZDO"], [RECORD | INSTANCE, "has an instance"], [RECORD | OWNER, "believes it owns it, with no instance"],
      [RECORD | RUNNING, "owns and runs it"]].map(([bits, text]) => swatch(text, holdShapes(bits, 1, 24, 7, 13))),
    [["gap", "nobody runs it"], ["overlap", "two run it"]].map(([name, text]) => swatch(text, svg("rect", { class: name, x: 1, y: 1, width: 24, height: 12 }))),
    run.marks.length > 0 && html("span", {}, "Numbers are the lines of the cause."));
  clock.listeners.push(() => {
    if (inSpan(clock.now)) byId("timelines").querySelectorAll(".chart").forEach((drawing) => drawing.update());
    else zoom(1);
  });
  momentListeners.push(({ object, key }) => {
    if (object < 0) return;
    const place = run.objects[object].values.findIndex((each) => each.key === key);
    if (place >= 0) chosenKeys.set(object, place);
    byId("object").value = object;
    draw();
  });
  following.listeners.push(draw);
  resizeListeners.push(draw);
  draw();
}
