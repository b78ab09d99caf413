format: 1
title: AntTrails 1.0.0 paints on a host, which has the ground
seed: 1
server:
  kind: host
  at: [1024, 1010]
  mods:
    - &mod {mod: anttrails, version: 1.0.0, config: {Formation.StepsToPath: 1, Performance.FlushIntervalSeconds: 1}}
peers:
  bjorn: {mods: [*mod], at: [1000.5, 1024.5], link: delay 120ms 30ms loss 10%}
steps:
  - {peer: bjorn, do: join}
  - {do: wait, seconds: 1}
  - {peer: bjorn, do: walk, to: [1040.5, 1024.5]}
  - {do: wait, seconds: 6}
  - {do: expect, probe: anttrails.crossings, with: {at: [1020, 1024]}, equals: 1}
  - {do: expect, probe: anttrails.backlog, equals: 0}
  - {do: expect, terrain: [1020, 1024], paint: 1, cells: 42}  # with where the host stands
