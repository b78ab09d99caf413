format: 1
title: "N03: The server writes the game's chat message in its old form, and no client can read it"
server: {mods: [dice@buggy]}
peers:
  astrid: {at: [1000, 1000]}
  bjorn: {at: [1003, 1000], link: delay 60ms}
findings:
  expect: [handler-exception]
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: chat, text: "!roll"}
  - {do: wait, seconds: 2}
  - {do: expect, events: {kind: ChatHeard, speaker: Dice}, count: 0}
