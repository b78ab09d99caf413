format: 1
title: "F07: with routed RPCs held too, the start position follows the join reply"
server: {mods: [slowsync@fixed]}
peers:
  astrid: {mods: [slowsync@fixed]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 60}
  - do: expect
    events: {peer: astrid}
    order: [{kind: Marked, name: config}, PeerAdmitted, {kind: RpcHandled, method: LocationIcons}]
  - {do: expect, events: {kind: RpcHandled, peer: astrid, method: LocationIcons}, count: 1}
  - {do: expect, peer: astrid, status: Connected, spawned: true}
