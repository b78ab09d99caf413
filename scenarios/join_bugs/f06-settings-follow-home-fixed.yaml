format: 1
title: "F06: reloading the file on leaving brings the player's carry weight back"
server: {mods: [{mod: carryweight@fixed, config: {Player.CarryWeight: 600}}]}
peers:
  astrid: {mods: [{mod: carryweight@fixed, config: {Player.CarryWeight: 300}}]}
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, config: Player.CarryWeight, equals: 600}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Player.CarryWeight, equals: 300}
