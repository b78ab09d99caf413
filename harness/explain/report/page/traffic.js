// Bytes and queue depth on each link.
const SEND_WINDOW = 10240;
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const linkName = (link) => `${peerName(link.from)} → ${peerName(link.to)}`;

function bucketChart(title, values, limit) {
  const left = 60, right = 540, top = 8, bottom = 110, { bucket } = run.traffic, end = values.length * bucket;
  const peak = Math.max(1, ...values), showsLimit = limit && peak > limit / 2, high = Math.max(peak, showsLimit ? limit : 0) * 1.1;
  const x = (time) => left + ((right - left) * time) / end, y = (value) => bottom - ((bottom - top) * value) / high;
  const steps = values.map((value, index) => `V${y(value)}H${x((index + 1) * bucket)}`).join("");
  return html("figure", {}, html("h3", {}, title), chart(560, bottom + 20, `${title}, at most ${whole(peak)}`,
    timeAxis(0, end, x, top, bottom, 7),
    ticks(0, high, 4).map((value) => [svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
      label(left - 6, y(value) + 4, whole(value), { class: "quiet", "text-anchor": "end" })]),
    svg("path", { class: "owner", d: `M${left} ${bottom}${steps}V${bottom}z` }),
    showsLimit && [svg("path", { class: "line dropped", "stroke-dasharray": "5 3", d: `M${left} ${y(limit)}H${right}` }),
      label(left + 4, y(limit) - 4, "the game's send window", { class: "halo dropped" })]));
}

function sizeTable(heading, sizes) {
  const bar = (size) => html("span", { class: "bar", style: `width: ${Math.max(1, (160 * size) / sizes[0][1])}px; max-width: 160px` });
  return html("div", {}, table([heading, "#Bytes", ""], sizes.map(([name, size]) => [shorten(name, 40), whole(size), bar(size)])));
}

function startTraffic() {
  const { links, bucket } = run.traffic;
  const draw = () => {
    const link = links[byId("link").value];
    show("link-details", !link ? html("p", {}, "Nothing was sent.") : [
      bucketChart("Bytes a second, with framing and resends", link.sent.map((size) => (size * 1000) / bucket)),
      bucketChart("Deepest send queue, in bytes", link.queued, SEND_WINDOW),
      sizeTable("By RPC", link.rpcs), sizeTable("Records by prefab", link.prefabs)]);
  };
  offer("link", links.map((link, index) => [index, linkName(link)]), draw);
  show("links", table(["Link", "#Bytes sent", "#Deepest queue", "#Resends", "#Skipped send turns"], links.map((link) =>
    [linkName(link), ...[total(link.sent), Math.max(...link.queued), link.resent, link.skipped].map(whole)])));
  draw();
}
