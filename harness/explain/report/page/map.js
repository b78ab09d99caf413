// The ground at the slider's time, with north up. Owners and paint are as the server has them.
const ZONE = 64, GRID = 65, GONE = -2, OUTLINES_MAX = 4, TOOLTIPS_MAX = 300;
const PAINTS = ["dirt", "cultivated", "paved", "levelled or raised"];
const mapSize = { width: 0, height: 0 };
let mapZoom = 1, playerOfMoment = run.protagonist;
const featuredPeer = () => (following.peer >= 0 ? following.peer : playerOfMoment);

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
  return [(west + east) / 2, (south + north) / 2, Math.max(north - south, ((east - west) * mapSize.height) / mapSize.width) * 1.1 + 3 * ZONE];
}

function drawMap() {
  mapSize.width = byId("ground").clientWidth;
  mapSize.height = Math.min(500, mapSize.width);
  const [x, z, metres] = viewOf(byId("focus").value), map = new MapDrawing(x, z, metres / mapZoom);
  const everyone = run.peers.map((_, peer) => peer), chosen = byId("areas").value;
  const inCause = new Set(run.marks.map((mark) => run.objects[mark.object]?.name));
  const present = run.map.objects.map((object) => [object, pointAt(object.owners, clock.now)?.[1] ?? GONE]).filter(([, owner]) => owner !== GONE);
  // Names are placed in this order, so that in a crowd the ones that matter find room.
  const flags = map.doubledZones(), featured = featuredPeer() >= 0 && map.player(featuredPeer());
  const things = present.slice(0, TOOLTIPS_MAX).map(([object, owner], rank) => map.object(object, owner, inCause.has(object.name) || (object.labelled > 0 && rank < 20)));
  show("ground", chart(mapSize.width, mapSize.height, `Map at ${seconds(clock.now)}; the table beside it has the same`, map.grid(),
    (chosen === "all" ? everyone : [+chosen]).map((peer, rank) => map.area(peer, rank % OUTLINES_MAX)),
    map.paint(), map.dots(present.slice(TOOLTIPS_MAX)), things.reverse(), everyone.map((peer) => peer !== featuredPeer() && map.player(peer)), featured, flags, map.ruler()));
  show("whereabouts", table(["Peer", "At (x, z)", "Zone", "#Owns"], everyone.map((peer) => {
    const place = playerPlace(peer), area = areaOf(peer);
    const where = place ? place.map(Math.round).join(", ") : !area ? "not in the world" : run.peers[peer].role === "dedicated" ? "no player" : "not spawned";
    return [html("span", { class: peerClass(peer) }, shorten(peerName(peer), 20)), where, area ? `${area.x}, ${area.z}` : "", present.filter(([, owner]) => owner === peer).length];
  }), featuredPeer()));
}

function startMap() {
  const inCause = new Set([...run.marks, ...run.moments].map((mark) => run.objects[mark.object]?.name));
  const objects = run.map.objects.map((object, index) => [`object:${index}`, object.name, object.labelled || inCause.has(object.name)]).filter((each) => each[2]).slice(0, 100);
  const chosenPeer = (id) => (byId(id).value.match(/^(?:peer:)?(\d+)$/)?.[1] ?? -1) * 1;
  const changed = (id) => () => {
    if (id === "focus") mapZoom = 1;
    if (chosenPeer(id) >= 0) follow(chosenPeer(id)); else drawMap();
  };
  offer("focus", [...objects, ["all", "everything"], ...peerChoices().map(([peer, name]) => [`peer:${peer}`, name])], changed("focus"));
  offer("areas", [["all", "every peer"], ...peerChoices()], changed("areas"));
  const chooseAreas = () => {
    const isCrowd = run.peers.length > OUTLINES_MAX;
    byId("areas").value = following.peer < 0 && !isCrowd ? "all" : featuredPeer() < 0 ? 1 : featuredPeer();
  };
  chooseAreas();
  following.listeners.push(() => {
    if (following.peer >= 0) byId("focus").value = `peer:${following.peer}`;
    else if (chosenPeer("focus") >= 0) byId("focus").selectedIndex = 0;
    chooseAreas();
    drawMap();
  });
  momentListeners.push(({ object, player }) => {
    playerOfMoment = player < 0 ? run.protagonist : player;
    const place = objects.find(([, name]) => name === run.objects[object]?.name)?.[0];
    if (place || player >= 0) byId("focus").value = place ?? `peer:${player}`;
    chooseAreas();
    drawMap();
  });
  resizeListeners.push(drawMap);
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
    run.map.doubled.length > 0 && swatch("two compilers in one zone", box("doubled")),
    swatch("loaded zone", box("loaded")), [...looks].map((look) => swatch(PAINTS[look], box(`paint${look}`))));
  clock.listeners.push(drawMap);
}
