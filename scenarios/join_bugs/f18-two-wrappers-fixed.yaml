format: 1
title: "F18: when each library releases its own wrapper, the join reply follows both configs"
server: {mods: [firstlibrary@fixed, secondlibrary]}
peers:
  astrid: {mods: [firstlibrary@fixed, secondlibrary]}
steps:
  - {peer: astrid, do: join}
  - {do: expect, events: {kind: MessageReceived, peer: astrid, name: PeerInfo}, count: 1}
  - do: expect
    events: {peer: astrid}
    order: [{kind: Marked, mod: firstlibrary}, {kind: Marked, mod: secondlibrary}, PeerAdmitted]
