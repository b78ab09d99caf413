// A sequence diagram, one page at a time, as the rows of a table.
const MESSAGE = 0, RESEND = 1, DROPPED = 2, PAGE = 20, ROW = 22;
const PERIODIC = ["NetTime", "PlayerList", "ServerSyncedPlayerData"];
const paging = { rows: [], first: 0 };

function filterMessages() {
  const [object, peer, rpc] = ["by-object", "by-peer", "by-rpc"].map((id) => byId(id).value);
  const byName = { all: () => true, usual: (type, name) => !PERIODIC.includes(name), trouble: (type) => type !== MESSAGE }[rpc]
    ?? ((type, name) => `rpc:${name}` === rpc);
  paging.rows = run.messages.filter(([, , from, to, type, name, , , objects]) =>
    (!object || objects.includes(+object)) && (!peer || from === +peer || to === +peer) && byName(type, name));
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

function turnTo(first) {
  const { rows } = paging;
  paging.first = first = Math.max(0, Math.min(rows.length - PAGE, first));
  const page = rows.slice(first, first + PAGE), current = pointAt(rows, clock.now);
  const peers = run.peers.length <= 6 ? run.peers.map((_, peer) => peer) : [...new Set(page.flatMap((row) => row.slice(2, 4)))].sort((a, b) => a - b);
  const pitch = Math.max(20, Math.min(110, 440 / peers.length)), width = pitch * peers.length, isTight = pitch < 70;
  const x = (peer) => pitch * (peers.indexOf(peer) + 0.5), height = isTight ? 84 : ROW;
  const names = peers.map((peer) => label(0, 0, shorten(peerName(peer), 11), {
    class: peerClass(peer), "text-anchor": isTight ? "start" : "middle",
    transform: isTight ? `translate(${x(peer) + 4} ${height - 3}) rotate(-90)` : `translate(${x(peer)} ${height - 6})`,
  }));
  const lifelines = peers.map((peer) => `M${x(peer)} 0V${ROW}`).join("");
  show("diagram", page.length === 0 ? html("p", {}, "No message matches.") : html("table", {},
    html("thead", {}, html("tr", {}, html("th", { class: "time" }, "Sent"), html("th", {}, svg("svg", { width, height }, names)), html("th", {}, "Message"))),
    html("tbody", {}, page.map((row) => html("tr", { class: `${["message", "resend", "dropped"][row[4]]}${row === current ? " current" : ""}` },
      html("td", { class: "time" }, seconds(row[0])),
      html("td", {}, svg("svg", { width, height: ROW, "aria-hidden": true }, svg("path", { class: "thin quiet", opacity: 0.5, d: lifelines }),
        arrow(x(row[2]), x(row[3]), row[4], row[4] === MESSAGE && row[1] < 0))),
      html("td", {}, messageWords(row)))))));
  byId("message-count").textContent = rows.length ? `${whole(first + 1)} to ${whole(first + page.length)} of ${whole(rows.length)}` : "";
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE >= rows.length;
}

function startMessages() {
  const names = [...new Set(run.messages.map((row) => row[5]))].filter(Boolean).sort();
  offer("by-object", [["", "any"], ...run.objects.map((object, index) => [index, object.name])], filterMessages);
  offer("by-peer", [["", "any"], ...peerChoices()], filterMessages);
  offer("by-rpc", [["usual", "all but the 2 s reports"], ["all", "all"], ["trouble", "resends and dropped calls"], ...names.map((name) => [`rpc:${name}`, name])], filterMessages);
  const told = new Set(run.marks.map((mark) => mark.object).filter((index) => index >= 0));
  if (told.size === 1) byId("by-object").value = [...told][0];
  byId("earlier").onclick = () => turnTo(paging.first - PAGE);
  byId("later").onclick = () => turnTo(paging.first + PAGE);
  clock.listeners.push(turnToNow);
  filterMessages();
}
