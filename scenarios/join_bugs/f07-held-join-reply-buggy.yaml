format: 1
title: "F07: the start position overtakes a held join reply, and a new character never spawns"
server: {mods: [slowsync@buggy]}
peers:
  astrid: {mods: [slowsync@buggy]}
findings:
  expect: [dropped-message, join-failure]
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 60}
  - do: expect
    events: {peer: astrid}
    order: [{kind: MessageIgnored, routed: LocationIcons}, {kind: Marked, name: config}, PeerAdmitted]
  - {do: expect, events: {kind: RpcHandled, peer: astrid, method: LocationIcons}, count: 0}
  - {do: expect, peer: astrid, status: Connected, spawned: false}
