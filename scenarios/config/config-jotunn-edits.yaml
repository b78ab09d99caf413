format: 1
title: Under Jotunn an admin's edit reaches everyone, and another player's reaches nobody
server: {mods: [anttrails]}
peers:
  astrid: {mods: [anttrails], at: [1000, 1000], admin: true}
  bjorn: {mods: [anttrails], at: [3000, 0]}
steps:
  - {peer: bjorn, do: join, until: connected}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, probe: jotunn.player_is_admin, equals: true, eventually: 10}
  - {do: wait, seconds: 5}
  - {peer: astrid, do: set_config, mod: anttrails, key: Formation.StepsToPath, value: 60}
  - {do: expect, peer: bjorn, config: Formation.StepsToPath, equals: 60, eventually: 10}
  - {peer: bjorn, do: set_config, mod: anttrails, key: Formation.StepsToPath, value: 1, optional: true}
  - {do: expect, events: {kind: StepSkipped, contains: is locked}, count: 1}
  # Code gets past the lock, and the next closing of the window sends the change.
  - {peer: bjorn, do: set_config, mod: anttrails, key: Formation.StepsToPath, value: 1, via: code}
  - {peer: bjorn, do: set_config, mod: anttrails, key: General.VerboseLogging, value: true}
  - {do: expect, events: {kind: RpcHandled, peer: server, sender: bjorn, contains: ConfigSync}, count: 1, eventually: 10}
  - {do: wait, seconds: 5}
  - {do: expect, peer: server, config: Formation.StepsToPath, equals: 60}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 60}
