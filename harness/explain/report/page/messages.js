// A sequence diagram, one page at a time, as the rows of a table.
const MESSAGE = 0, RESEND = 1, DROPPED = 2, PAGE = 20, ROW = 22;
const PERIODIC = ["NetTime", "PlayerList", "ServerSyncedPlayerData"];
const paging = { rows: [], first: 0 };
const places = new Map(run.messages.map((row, place) => [row, place]));

function filterMessages() {
  const [object, peer, rpc] = ["by-object", "by-peer", "by-rpc"].map((id) => byId(id).value);
  const byName = { all: () => true, usual: (type, name) => !PERIODIC.includes(name), trouble: (type) => type !== MESSAGE }[rpc]
    ?? ((type, name) => `rpc:${name}` === rpc);
  paging.rows = run.messages.filter(([, , from, to, type, name, , , objects]) =>
    (!object || objects.includes(+object)) && (peer < 0 || from === +peer || to === +peer) && byName(type, name));
  turnToNow();
}

const turnToNow = () => turnTo(countUntil(paging.rows, clock.now) - PAGE / 2);

function arrow(from, to, type, isLost) {
  const middle = ROW / 2, back = to > from ? -7 : 7;
  const cross = svg("path", { class: "line", d: `M${to - 5} ${middle - 5}l10 10m0 -10l-10 10` });
  if (type === DROPPED) return cross;
  return [
    svg("circle", { class: "solid", cx: from, cy: middle, r: 2.5 }),
    svg("path", { class: "thin", d: `M${from} ${middle}H${to}`, "stroke-dasharray": type === RESEND ? "4 3" : "" }),
    svg("path", { class: isLost ? "hollow" : "solid", d: `M${to} ${middle}l${back} -4v8z` }),
  ];
}

function messageWords([sent, arrived, from, to, type, name, size, detail]) {
  const route = `${peerName(from)} → ${peerName(to)}`;
  if (type === DROPPED) return [html("strong", {}, "Dropped: "), `${peerName(to)} ${detail}`];
  if (type === RESEND) return [html("strong", {}, "Resent "), `${whole(size)} B, ${route}`];
  const fate = arrived < 0 ? "not read by the end of the run" : `read after ${whole(arrived - sent)} ms`;
  return [html("strong", {}, name), detail && ` (${detail})`, html("span", { class: "quiet" }, ` ${route}, ${whole(size)} B, ${fate}`)];
}

const noteRow = (style, text) => html("tr", { class: style }, html("td", { colspan: 3 }, text));

// The page's own limit leaves messages out. This many come before a row, or before the end.
const omittedBefore = (row) => (row ? row[9] - places.get(row) : run.messageCount - run.messages.length);

// What comes between two rows: messages that are left out, and the slider's time.
function notesBetween(earlier, later) {
  const omitted = omittedBefore(later) - (earlier ? omittedBefore(earlier) : 0);
  const isNow = (!earlier || earlier[0] <= clock.now) && (!later || clock.now < later[0]);
  return [
    omitted > 0 && noteRow("omitted", `${whole(omitted)} messages of the run are left out here`),
    isNow && noteRow("now", `The slider is here, at ${seconds(clock.now)}`),
  ];
}

function diagram(rows, first) {
  const page = rows.slice(first, first + PAGE);
  const peers = run.peers.length <= 6 ? run.peers.map((_, peer) => peer) : [...new Set(page.flatMap((row) => row.slice(2, 4)))].sort((a, b) => a - b);
  const room = byId("diagram").clientWidth * (isNarrow() ? 0.3 : 0.39);
  const pitch = Math.floor(Math.max(14, Math.min(110, room / peers.length))), width = pitch * peers.length, isTight = pitch < 70;
  const x = (peer) => pitch * (peers.indexOf(peer) + 0.5), name = (peer) => shorten(peerName(peer), 11);
  const height = isTight ? 8 + 7 * Math.max(...peers.map((peer) => name(peer).length)) : ROW;
  const names = peers.map((peer) => label(0, 0, name(peer), {
    class: peerClass(peer), "text-anchor": isTight ? "start" : "middle",
    transform: isTight ? `translate(${x(peer) + 4} ${height - 3}) rotate(-90)` : `translate(${x(peer)} ${height - 6})`,
  }));
  const messageRow = (row) => html("tr", { class: ["message", "resend", "dropped"][row[4]] },
    html("td", { class: "time" }, seconds(row[0])),
    html("td", { class: "lifelines" }, svg("svg", { width, height: ROW, "aria-hidden": true }, arrow(x(row[2]), x(row[3]), row[4], row[4] === MESSAGE && row[1] < 0))),
    html("td", {}, messageWords(row)));
  return html("table", { style: `--pitch: ${pitch}px` },
    html("thead", {}, html("tr", {}, html("th", { class: "time" }, "Sent"), html("th", {}, svg("svg", { width, height }, names)), html("th", {}, "Message"))),
    html("tbody", {}, page.map((row, place) => [notesBetween(rows[first + place - 1], row), messageRow(row)]),
      first + PAGE >= rows.length && notesBetween(rows.at(-1), null)));
}

function turnTo(first) {
  const { rows } = paging, hidden = run.messages.length - rows.length;
  paging.first = first = Math.max(0, Math.min(rows.length - PAGE, first));
  show("diagram", rows.length ? diagram(rows, first) : html("p", {}, "No message matches."));
  byId("message-count").textContent = [
    rows.length && `${whole(first + 1)} to ${whole(Math.min(rows.length, first + PAGE))} of ${whole(rows.length)}`,
    hidden && `the filters hide ${whole(hidden)}`,
    omittedBefore(null) && `${whole(omittedBefore(null))} are left out`,
  ].filter(Boolean).join("; ");
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE >= rows.length;
}

function startMessages() {
  const names = [...new Set(run.messages.map((row) => row[5]))].filter(Boolean).sort();
  offer("by-object", [["", "any"], ...run.objects.map((object, index) => [index, object.name])], filterMessages);
  offer("by-peer", [[-1, "any"], ...peerChoices()], () => follow(+byId("by-peer").value));
  offer("by-rpc", [["usual", "all but the 2 s reports"], ["all", "all"], ["trouble", "resends and dropped calls"], ...names.map((name) => [`rpc:${name}`, name])], filterMessages);
  const told = new Set(run.marks.map((mark) => mark.object).filter((index) => index >= 0));
  if (told.size === 1) byId("by-object").value = [...told][0];
  byId("earlier").onclick = () => turnTo(paging.first - PAGE);
  byId("later").onclick = () => turnTo(paging.first + PAGE);
  clock.listeners.push(turnToNow);
  resizeListeners.push(() => turnTo(paging.first));
  following.listeners.push(() => {
    byId("by-peer").value = following.peer;
    filterMessages();
  });
  momentListeners.push(({ object, player }) => {
    byId("by-object").value = object < 0 ? "" : object;
    byId("by-rpc").value = "usual";
    if (following.peer >= 0 && player >= 0) follow(player); else filterMessages();
  });
  filterMessages();
}
