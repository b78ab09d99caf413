// The ground at the slider's time, with north up. Owners and paint are as the server has them.
const ZONE = 64, GRID = 65, MAP_WIDTH = 760, MAP_HEIGHT = 500, GONE = -2, OUTLINES_MAX = 4, TOOLTIPS_MAX = 300;
const PAINTS = ["dirt", "cultivated", "paved", "levelled or raised"];
let mapZoom = 1;

function playerPlace(peer) {
  const point = pointAt(run.map.peers[peer].track, clock.now);
  return point && point[1] !== null ? point.slice(1) : null;
}

function areaOf(peer) {
  const point = pointAt(run.map.peers[peer].areas, clock.now);
  return point && point[1] !== null ? { x: point[1], z: point[2], entered: point.slice(4), ...run.map.levels[point[3]] } : null;
}

function loadedZones(peer) {
  const { zones } = run.map.peers[peer], loaded = new Map();
  for (const [, x, z, state] of zones.slice(0, countUntil(zones, clock.now))) {
    if (state < 0) loaded.clear(); else if (state) loaded.set(`${x} ${z}`, [x, z]); else loaded.delete(`${x} ${z}`);
  }
  return [...loaded.values()];
}

// The centre and the metres from top to bottom that show what is chosen.
function viewOf(focus) {
  const [kind, index] = focus.split(":");
  if (kind === "object") {
    const [, x, z] = pointAt(run.map.objects[index].track, clock.now);
    const isCompiler = run.map.paint.some(({ zone }) => zone[0] * ZONE === x && zone[1] * ZONE === z);
    return [x, z, (isCompiler ? 1.6 : 6.5) * ZONE];
  }
  if (kind === "peer") {
    const area = areaOf(+index);
    return [...(playerPlace(+index) ?? area?.entered ?? [0, 0]), 6.5 * ZONE];
  }
  const tracks = [...run.map.peers, ...run.map.objects].flatMap((each) => each.track).filter((point) => point[1] !== null);
  const [[west, east], [south, north]] = [1, 2].map((axis) =>
    [Math.min, Math.max].map((pick) => tracks.reduce((best, point) => pick(best, point[axis]), tracks[0]?.[axis] ?? 0)));
  return [(west + east) / 2, (south + north) / 2, Math.max(north - south, ((east - west) * MAP_HEIGHT) / MAP_WIDTH) * 1.1 + 3 * ZONE];
}

class MapDrawing {
  constructor(x, z, metres) {
    this.scale = MAP_HEIGHT / metres;
    this.x = (worldX) => MAP_WIDTH / 2 + (worldX - x) * this.scale;
    this.y = (worldZ) => MAP_HEIGHT / 2 - (worldZ - z) * this.scale;
    this.centre = [x, z];
    this.taken = [];
  }

  box(west, south, width, height) {
    const scale = this.scale;
    return `M${this.x(west)} ${this.y(south)}h${width * scale}v${-height * scale}h${-width * scale}z`;
  }

  zones(list) {
    return list.map(([x, z]) => this.box((x - 0.5) * ZONE, (z - 0.5) * ZONE, ZONE, ZONE)).join("");
  }

  // A name goes on the first free side of its point. With none free, the tooltip and the table still have it.
  name(x, y, text, style) {
    const width = text.length * 6.8;
    for (const [left, base] of [[x + 9, y + 4], [x - 9 - width, y + 4], [x - width / 2, y - 10], [x - width / 2, y + 19], [x - width / 2, y + 33]]) {
      const isFree = this.taken.every((other) => left > other.left + other.width || other.left > left + width || Math.abs(base - other.base) > 12);
      if (isFree && left > 0 && left + width < MAP_WIDTH && base > 10 && base < MAP_HEIGHT) {
        this.taken.push({ left, base, width });
        return label(left, base, text, { class: `halo ${style}` });
      }
    }
    return null;
  }

  grid() {
    if (ZONE * this.scale < 6) return null;
    const around = (centre, pixels) => Array.from({ length: Math.ceil(pixels / this.scale / ZONE) + 2 },
      (_, index) => Math.round((centre - pixels / 2 / this.scale) / ZONE) + index);
    const columns = around(this.centre[0], MAP_WIDTH), rows = around(this.centre[1], MAP_HEIGHT);
    const lines = [...columns.map((x) => `M${this.x((x - 0.5) * ZONE)} 0V${MAP_HEIGHT}`), ...rows.map((z) => `M0 ${this.y((z - 0.5) * ZONE)}H${MAP_WIDTH}`)];
    return [svg("path", { class: "rule", d: lines.join("") }), ZONE * this.scale > 30 && [
      columns.map((x) => label(this.x(x * ZONE), 13, x, { class: "quiet", "text-anchor": "middle" })),
      rows.filter((z) => this.y(z * ZONE) > 24).map((z) => label(4, this.y(z * ZONE) + 4, z, { class: "quiet" }))]];
  }

  paint() {
    const paths = PAINTS.map(() => "");
    for (const { zone, snapshots } of run.map.paint) {
      for (const [index, length, look] of pointAt(snapshots, clock.now)?.[1] ?? []) {
        paths[look] += this.box((zone[0] - 0.5) * ZONE + (index % GRID), (zone[1] - 0.5) * ZONE + Math.floor(index / GRID), length, 1);
      }
    }
    return paths.map((d, look) => d && svg("path", { class: `paint${look}`, d }));
  }

  area(peer, rank) {
    const area = areaOf(peer);
    if (!area) return null;
    const near = new Set(area.near.map(String));
    const edges = area.near.flatMap(([dx, dz]) => [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([x, z]) => !near.has(`${dx + x},${dz + z}`))
      .map(([x, z]) => [-1, 1].map((end) => `${this.x((area.x + dx + (x + end * z) / 2) * ZONE)} ${this.y((area.z + dz + (z + end * x) / 2) * ZONE)}`).join("L")));
    const x = this.x(area.x * ZONE - area.reach) + 3 * rank, y = this.y(area.z * ZONE + area.reach) + 3 * rank, size = 2 * area.reach * this.scale - 6 * rank;
    return svg("g", { class: `area ${peerClass(peer)}` },
      svg("path", { class: "loaded", d: this.zones(loadedZones(peer)) }),
      svg("path", { class: "thin", "stroke-dasharray": "6 4", d: edges.map((edge) => `M${edge}`).join("") }),
      svg("rect", { class: "line", x, y, width: Math.max(1, size), height: Math.max(1, size), rx: area.round ? 56 * this.scale : 0 }),
      size > 140 && label(x + 6, y + 15 + 11 * rank, `${shorten(peerName(peer), 14)}'s active area`, { class: "halo" }));
  }

  object(object, owner, isNamed) {
    const [, worldX, worldZ] = pointAt(object.track, clock.now), x = this.x(worldX), y = this.y(worldZ), half = isNamed ? 5 : 2;
    if (x < 0 || y < 0 || x > MAP_WIDTH || y > MAP_HEIGHT) return null;
    const whose = owner < 0 ? "no owner" : `owner ${shorten(peerName(owner), 14)}`, style = owner < 0 ? "quiet" : peerClass(owner);
    return svg("g", { class: "thing" }, svg("title", {}, `${object.name}, ${whose}`),
      svg("rect", { class: `${owner < 0 ? "hollow" : "solid"} ${style}`, x: x - half, y: y - half, width: 2 * half, height: 2 * half }),
      isNamed && this.name(x, y, `${shorten(object.name, 30)}: ${whose}`, ""));
  }

  // Thousands of elements would slow the slider, so the bulk of a large base is one path for each owner.
  dots(objects) {
    const paths = new Map();
    for (const [object, owner] of objects) {
      const [, x, z] = pointAt(object.track, clock.now);
      paths.set(owner, `${paths.get(owner) ?? ""}M${Math.round(this.x(x)) - 2} ${Math.round(this.y(z)) - 2}h4v4h-4z`);
    }
    return [...paths].map(([owner, d]) => svg("path", { class: owner < 0 ? "hollow quiet" : `solid ${peerClass(owner)}`, d }));
  }

  // A player off the map is an arrow at its edge.
  player(peer) {
    const isLoading = !playerPlace(peer), place = playerPlace(peer) ?? areaOf(peer)?.entered;
    if (!place || run.peers[peer].role === "dedicated") return null;
    const dx = this.x(place[0]) - MAP_WIDTH / 2, dy = this.y(place[1]) - MAP_HEIGHT / 2;
    const beyond = Math.max(1, Math.abs(dx) / (MAP_WIDTH / 2 - 26), Math.abs(dy) / (MAP_HEIGHT / 2 - 26));
    const x = MAP_WIDTH / 2 + dx / beyond, y = MAP_HEIGHT / 2 + dy / beyond;
    const away = beyond > 1 ? `, ${whole(Math.hypot(dx, dy) / this.scale)} m away` : "";
    return svg("g", { class: `player ${peerClass(peer)}` }, svg("title", {}, peerName(peer) + away),
      away ? svg("path", { class: "solid", d: "M8 0L-6 6V-6z", transform: `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` })
        : svg("circle", { class: "line", cx: x, cy: y, r: 7, "stroke-dasharray": isLoading ? "3 2" : "" }),
      this.name(x, y, shorten(peerName(peer), 14) + away, ""));
  }

  ruler() {
    const metres = ticks(0, 300 / this.scale, 3)[1], y = MAP_HEIGHT - 10;
    return [svg("path", { class: "line", d: `M30 ${y - 5}v5h${metres * this.scale}v-5` }), label(38 + metres * this.scale, y, `${metres} m`, { class: "halo" })];
  }
}

function drawMap() {
  const [x, z, metres] = viewOf(byId("focus").value), map = new MapDrawing(x, z, metres / mapZoom);
  const everyone = run.peers.map((_, peer) => peer), chosen = byId("areas").value;
  const inCause = new Set(run.marks.map((mark) => run.objects[mark.object]?.name));
  const present = run.map.objects.map((object) => [object, pointAt(object.owners, clock.now)?.[1] ?? GONE]).filter(([, owner]) => owner !== GONE);
  const things = present.slice(0, TOOLTIPS_MAX).map(([object, owner], rank) => map.object(object, owner, inCause.has(object.name) || (object.labelled > 0 && rank < 20)));
  show("ground", chart(MAP_WIDTH, MAP_HEIGHT, `Map at ${seconds(clock.now)}; the table beside it has the same`, map.grid(),
    (chosen === "all" ? everyone : [+chosen]).map((peer, rank) => map.area(peer, rank % OUTLINES_MAX)),
    map.paint(), map.dots(present.slice(TOOLTIPS_MAX)), things.reverse(), everyone.map((peer) => map.player(peer)), map.ruler()));
  show("whereabouts", table(["Peer", "At (x, z)", "Zone", "#Owns"], everyone.map((peer) => {
    const place = playerPlace(peer), area = areaOf(peer);
    const where = place ? place.map(Math.round).join(", ") : !area ? "not in the world" : run.peers[peer].role === "dedicated" ? "no player" : "not spawned";
    return [html("span", { class: peerClass(peer) }, shorten(peerName(peer), 20)), where, area ? `${area.x}, ${area.z}` : "", present.filter(([, owner]) => owner === peer).length];
  })));
}

function startMap() {
  const inCause = new Set(run.marks.map((mark) => run.objects[mark.object]?.name));
  const objects = run.map.objects.map((object, index) => [`object:${index}`, object.name, object.labelled || inCause.has(object.name)]).filter((each) => each[2]).slice(0, 100);
  offer("focus", [...objects, ["all", "everything"], ...peerChoices().map(([peer, name]) => [`peer:${peer}`, name])], () => { mapZoom = 1; drawMap(); });
  offer("areas", [["all", "every peer"], ...peerChoices()], drawMap);
  if (run.peers.length > OUTLINES_MAX) {
    const isPlayer = (peer) => peer >= 0 && run.peers[peer].role !== "dedicated";
    byId("areas").value = [...run.marks].sort((a, b) => b.root - a.root).map((mark) => mark.peer).find(isPlayer) ?? 1;
  }
  for (const [id, factor] of [["map-closer", 2], ["map-wider", 0.5]]) {
    byId(id).onclick = () => { mapZoom = Math.max(1 / 64, Math.min(64, mapZoom * factor)); drawMap(); };
  }
  const box = (style, more = {}) => svg("rect", { class: style, x: 1, y: 1, width: 24, height: 12, ...more });
  const square = (style) => svg("rect", { class: style, x: 9, y: 3, width: 8, height: 8 });
  const looks = new Set(run.map.paint.flatMap((each) => each.snapshots.flatMap(([, runs]) => runs.map((cells) => cells[2]))));
  show("map-legend", swatch("player", svg("circle", { class: "line", cx: 13, cy: 7, r: 5.5 })),
    swatch("not yet spawned", svg("circle", { class: "line", cx: 13, cy: 7, r: 5.5, "stroke-dasharray": "3 2" })),
    swatch("owned, says the server", square("solid")), swatch("unowned", square("hollow")),
    swatch("active area: may own", box("line")), swatch("near area: builds instances", box("thin", { "stroke-dasharray": "4 3" })),
    swatch("loaded zone", box("loaded")), [...looks].map((look) => swatch(PAINTS[look], box(`paint${look}`))));
  clock.listeners.push(drawMap);
}
