format: 1
title: AntTrails 1.0.0 on a dedicated server counts for ever and paints nothing
seed: 1
server:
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
  - {do: expect, probe: anttrails.backlog, equals: 41}
  - {do: expect, terrain: [1020, 1024], paint: 0, cells: 0}
