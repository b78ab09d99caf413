format: 1
title: "F08: a version check throws on an unmodded player, who is neither admitted nor refused"
server: {mods: [rollcall@buggy]}
peers:
  astrid: {}
findings:
  expect: [handler-exception, join-failure]
steps:
  - {peer: astrid, do: join, expect: Connecting, timeout: 60}
  - {do: expect, events: {kind: HandlerFailed, peer: server}, count: 1}
  - {do: expect, events: PeerAdmitted, count: 0}
  - {do: expect, events: JoinRefused, count: 0}
