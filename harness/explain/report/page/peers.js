// Each peer's mods, effective config and log. The details are made when first opened.
function peerDetails(peer) {
  const settings = peer.config.map(([mod, key, value, changed, own]) => [mod, key, changed ? html("strong", {}, value) : value,
    own !== null ? `the server's; the player's own is ${own}` : changed ? "not the default" : ""]);
  const lines = peer.log.map(([time, line]) => `${seconds(time).padStart(11)}  ${line}`);
  if (peer.earlierLines) lines.unshift(`(${whole(peer.earlierLines)} earlier lines are left out)`);
  return [
    settings.length > 0 && table(["Mod", "Setting", "Value in effect", ""], settings),
    peer.moreSettings > 0 && html("p", { class: "quiet" }, `${whole(peer.moreSettings)} more settings are left out.`),
    html("pre", { class: "scroll", tabindex: 0, "aria-label": `The log of ${peer.name}` }, lines.join("\n")),
  ];
}

function startPeers() {
  show("peer-list", run.peers.map((peer, index) => {
    const facts = [peer.role, `game ${peer.game}`, peer.link && `link ${peer.link}`, `status ${peer.status}`].filter(Boolean).join(", ");
    const details = html("details", {}, html("summary", {}, html("strong", { class: peerClass(index) }, peer.name),
      ` ${peer.mods.join(", ") || "no mods"} `, html("span", { class: "quiet" }, `(${facts})`)));
    details.addEventListener("toggle", () => fill(details, {}, peerDetails(peer)), { once: true });
    following.listeners.push(() => { details.open = isFollowed(index); });
    return details;
  }));
}
