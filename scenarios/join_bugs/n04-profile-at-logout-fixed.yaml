format: 1
title: "N04: the logout waits until the server has stored the character"
server: {mods: [profileupload@fixed]}
peers:
  astrid: {mods: [profileupload@fixed], link: delay 60ms}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {peer: astrid, do: leave}
  - {do: wait, seconds: 12}
  - {do: expect, events: {kind: MessageSent, peer: astrid, name: Profile}, count: 1}
  - {do: expect, events: {kind: Logged, peer: server, contains: Stored the profile}, count: 1}
