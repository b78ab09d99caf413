format: 1
title: Unlocked, ServerSync lets any player change everyone's settings, and their files
server:
  mods: [{mod: stacksize, config: {General.Locked: false, Stacks.Multiplier: 4}}]
peers:
  astrid: {mods: [{mod: stacksize, config: {Stacks.Multiplier: 2}}]}
  bjorn: {mods: [stacksize]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: bjorn, do: join, until: connected}
  - {peer: bjorn, do: set_config, mod: stacksize, key: Stacks.Multiplier, value: 99}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 99, eventually: 10}
  - {do: expect, peer: server, config: Stacks.Multiplier, equals: 99}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 2}
  - {peer: astrid, do: restart}
  - {do: expect, peer: astrid, config: Stacks.Multiplier, equals: 99}
