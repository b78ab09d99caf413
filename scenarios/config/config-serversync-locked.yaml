format: 1
title: Locked, ServerSync takes only an admin's edit, and gives the player's own value back
server:
  mods: [{mod: stacksize, config: {Stacks.Multiplier: 4}}]
peers:
  astrid: {mods: [{mod: stacksize, config: {Stacks.Multiplier: 2, Display.ShowTotals: true}}]}
  bjorn: {mods: [stacksize], admin: true}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: bjorn, do: join, until: connected}
  - {do: expect, peer: astrid, config: {stacksize: {Stacks.Multiplier: 4, Display.ShowTotals: true}}}
  - {peer: astrid, do: set_config, mod: stacksize, key: Stacks.Multiplier, value: 99, via: code}
  - {do: wait, seconds: 5}
  - {do: expect, peer: server, config: Stacks.Multiplier, equals: 4}
  - {peer: bjorn, do: set_config, mod: stacksize, key: Stacks.Multiplier, value: 8}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 8, eventually: 10}
  - {peer: bjorn, do: leave}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 2}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 8, eventually: 10}
  - {do: wait, seconds: 5}  # or, under loss, the kick can hit the connection that is still closing
  - {peer: astrid, do: kick}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 2}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 8, eventually: 10}
  - {peer: server, do: freeze, seconds: 35}  # so that her pings time out
  - {do: expect, peer: astrid, status: ErrorDisconnected, config: Stacks.Multiplier, equals: 2}
