format: 1
title: "N03: The server writes the game's chat message in full"
server: {mods: [dice@fixed]}
peers:
  astrid: {at: [1000, 1000]}
  bjorn: {at: [1003, 1000], link: delay 60ms}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: chat, text: "!roll"}
  - {do: wait, seconds: 2}
  - {do: expect, events: {kind: ChatHeard, speaker: Dice, peer: astrid}, count: 1}
  - {do: expect, events: {kind: ChatHeard, speaker: Dice, peer: bjorn}, count: 1}
