format: 1
title: "F18: under a second library's wrapper, the first never releases the join reply"
server: {mods: [firstlibrary@buggy, secondlibrary]}
peers:
  astrid: {mods: [firstlibrary@buggy, secondlibrary]}
findings:
  expect: [join-failure]
steps:
  - {peer: astrid, do: join, expect: Connecting, timeout: 60}
  - {do: expect, events: {kind: Marked, peer: astrid, name: config}, count: 2}
  - {do: expect, events: {kind: MessageReceived, peer: astrid, name: PeerInfo}, count: 0}
