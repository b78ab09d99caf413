format: 1
title: "F06: the server's carry weight follows the player home"
server: {mods: [{mod: carryweight@buggy, config: {Player.CarryWeight: 600}}]}
peers:
  astrid: {mods: [{mod: carryweight@buggy, config: {Player.CarryWeight: 300}}]}
findings:
  expect: [config-leak]
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, config: Player.CarryWeight, equals: 600}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Player.CarryWeight, equals: 600}
