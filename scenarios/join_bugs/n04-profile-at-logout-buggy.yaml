format: 1
title: "N04: a character uploaded at logout is cut off when the socket closes"
server: {mods: [profileupload@buggy]}
peers:
  astrid: {mods: [profileupload@buggy], link: delay 60ms}
findings:
  expect: [unsent-at-close]
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {peer: astrid, do: leave}
  - {do: wait, seconds: 12}
  - {do: expect, events: {kind: MessageSent, peer: astrid, name: Profile}, count: 1}
  - {do: expect, events: {kind: Logged, peer: server, contains: Stored the profile}, count: 0}
