// Bytes and queue depth on each link.
const SEND_WINDOW = 10240;
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const linkName = (link) => `${peerName(link.from)} → ${peerName(link.to)}`;

function bucketChart(title, values, limit) {
  const width = isNarrow() ? byId("link-details").clientWidth : byId("link-details").clientWidth / 2 - 12;
  const left = 60, right = width - 20, top = 8, bottom = 110, { bucket } = run.traffic, end = values.length * bucket;
  const peak = Math.max(1, ...values), showsLimit = limit && peak > limit / 2, high = Math.max(peak, showsLimit ? limit : 0) * 1.1;
  const x = (time) => left + ((right - left) * time) / end, y = (value) => bottom - ((bottom - top) * value) / high;
  const steps = values.map((value, index) => `V${y(value)}H${x((index + 1) * bucket)}`).join("");
  return html("figure", {}, html("h3", {}, title), chart(width, bottom + 20, `${title}, at most ${whole(peak)}`,
    timeAxis(0, end, x, top, bottom, Math.floor(width / 80)),
    ticks(0, high, 4).map((value) => [svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
      label(left - 6, y(value) + 4, whole(value), { class: "quiet", "text-anchor": "end" })]),
    svg("path", { class: "owner", d: `M${left} ${bottom}${steps}V${bottom}z` }),
    showsLimit && [svg("path", { class: "line dropped", "stroke-dasharray": "5 3", d: `M${left} ${y(limit)}H${right}` }),
      label(left + 4, y(limit) - 4, "the game's send window", { class: "halo dropped" })]));
}

// Each row is a name and its bytes, and then any other numbers.
function sizeTable(headings, rows) {
  const most = Math.max(...rows.map((row) => row[1]));
  const bar = (size) => html("span", { class: "bar", style: `width: ${(100 * size) / most}%` });
  return html("div", {}, table([...headings, ""], rows.map(([name, ...numbers]) =>
    [html("span", { class: "name" }, name), ...numbers.map(whole), bar(numbers[0])])));
}

function startTraffic() {
  const { links, bucket } = run.traffic;
  const draw = () => {
    const link = links[byId("link").value];
    show("link-details", !link ? html("p", {}, "Nothing was sent.") : [
      bucketChart("Bytes a second, with framing and resends", link.sent.map((size) => (size * 1000) / bucket)),
      bucketChart("Deepest send queue, in bytes", link.queued, SEND_WINDOW),
      sizeTable(["By RPC", "#Bytes"], link.rpcs), sizeTable(["ZDOs by prefab", "#Bytes"], link.prefabs)]);
  };
  offer("link", links.map((link, index) => [index, linkName(link)]), draw);
  show("links", table(["Link", "#Bytes sent", "#Deepest queue", "#Resends", "#Skipped send turns"], links.map((link) =>
    [linkName(link), ...[total(link.sent), Math.max(...link.queued), link.resent, link.skipped].map(whole)])));
  show("rpc-totals", sizeTable(["RPC", "#Bytes", "#Messages"], run.traffic.rpcs));
  following.listeners.push(() => {
    byId("link").value = Math.max(0, links.findIndex((link) => isFollowed(link.from) || isFollowed(link.to)));
    draw();
  });
  resizeListeners.push(draw);
  draw();
}
