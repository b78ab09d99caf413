// The shapes on the map, for one centre and scale.
class MapDrawing {
  constructor(x, z, metres) {
    this.scale = mapSize.height / metres;
    this.x = (worldX) => mapSize.width / 2 + (worldX - x) * this.scale;
    this.y = (worldZ) => mapSize.height / 2 - (worldZ - z) * this.scale;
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
    const centred = Math.max(4, Math.min(mapSize.width - width - 4, x - width / 2));
    const sides = [[x + 12, y + 4], [x - 12 - width, y + 4], ...[-14, 22, 36, -28].map((down) => [centred, y + down])];
    for (const [left, base] of sides) {
      const isFree = this.taken.every((other) => left > other.left + other.width || other.left > left + width || Math.abs(base - other.base) > 12);
      if (isFree && left > 0 && left + width < mapSize.width && base > 10 && base < mapSize.height) {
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
    const columns = around(this.centre[0], mapSize.width), rows = around(this.centre[1], mapSize.height);
    const lines = [...columns.map((x) => `M${this.x((x - 0.5) * ZONE)} 0V${mapSize.height}`), ...rows.map((z) => `M0 ${this.y((z - 0.5) * ZONE)}H${mapSize.width}`)];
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

  // The flag stays, dashed, once one of the two is gone: the race is over in a moment.
  doubledZones() {
    return run.map.doubled.map(({ zone, times }) => {
      const point = pointAt(times, clock.now);
      if (!point) return null;
      const x = this.x(zone[0] * ZONE), y = this.y((zone[1] + 0.5) * ZONE);
      const words = point[1] ? "two terrain compilers" : `two compilers until ${seconds(point[0])}`;
      return svg("g", { class: "flag" }, svg("title", {}, `Zone ${zone.join(", ")}: ${words}`),
        svg("path", { class: "doubled", "stroke-dasharray": point[1] ? "" : "6 4", d: this.zones([zone]) }),
        this.name(x - words.length * 3.4 - 12, y - 12, words, "dropped"));
    });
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
    if (x < 0 || y < 0 || x > mapSize.width || y > mapSize.height) return null;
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
    const dx = this.x(place[0]) - mapSize.width / 2, dy = this.y(place[1]) - mapSize.height / 2;
    const beyond = Math.max(1, Math.abs(dx) / (mapSize.width / 2 - 26), Math.abs(dy) / (mapSize.height / 2 - 26));
    const x = mapSize.width / 2 + dx / beyond, y = mapSize.height / 2 + dy / beyond;
    const away = beyond > 1 ? `, ${whole(Math.hypot(dx, dy) / this.scale)} m away` : "";
    return svg("g", { class: `player ${peerClass(peer)}${peer === featuredPeer() ? " followed" : ""}` }, svg("title", {}, peerName(peer) + away),
      away ? svg("path", { class: "solid", d: "M8 0L-6 6V-6z", transform: `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` })
        : svg("circle", { class: "line", cx: x, cy: y, r: 7, "stroke-dasharray": isLoading ? "3 2" : "" }),
      this.name(x, y, shorten(peerName(peer), 14) + away, ""));
  }

  ruler() {
    const metres = ticks(0, (0.4 * mapSize.width) / this.scale, 3)[1], y = mapSize.height - 10;
    return [svg("path", { class: "line", d: `M30 ${y - 5}v5h${metres * this.scale}v-5` }), label(38 + metres * this.scale, y, `${metres} m`, { class: "halo" })];
  }
}
