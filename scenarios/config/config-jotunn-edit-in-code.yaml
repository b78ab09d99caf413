format: 1
title: Under Jotunn a value assigned in code on the server never reaches the players
about: Jotunn sends changes only when the configuration window closes or a file reloads.
server: {mods: [anttrails]}
peers:
  astrid: {mods: [anttrails]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: server, do: set_config, mod: anttrails, key: Formation.StepsToPath, value: 60, via: code}
  - {do: wait, seconds: 10}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 25}
  - {peer: server, do: set_config, mod: anttrails, key: Formation.StepsToPath, value: 60, via: file}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 60, eventually: 10}
