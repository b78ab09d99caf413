format: 1
title: AntTrails 1.2.1 makes no second compiler, on game 1.0.21
about: >-
  Astrid owns a compiler with 100 paved cells, and keeps paint flowing as Bjorn logs in beside her.
  He skips the paint until his area is ready.
seed: 1
game: 1.0.21
server:
  mods:
    - &mod {mod: anttrails, version: 1.2.1, config: {Formation.StepsToPath: 1, Performance.FlushIntervalSeconds: 1}}
peers:
  astrid: {mods: [*mod], at: [1000.5, 1024.5], link: delay 120ms 30ms loss 10%}
  bjorn:
    mods: [*mod]
    at: [1024, 1024]
    link: delay 120ms 30ms loss 10%
    settings: {terrain_build_seconds: 0.2}  # a slow machine, which widens the race
terrain:
  - {at: [1000, 1000], size: [10, 10], paint: paved, operations: 12}
scatter:
  - {prefab: wood_floor, count: 60, around: [1024, 1024]}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - do: together
    steps:
      - {peer: astrid, do: walk, to: [1040.5, 1024.5], speed: 4}
      - {peer: bjorn, do: join}
  - {do: settle}
  - {do: expect, events: {kind: ZdoCreated, mod: anttrails, peer: bjorn}, count: 0}
  - {do: expect, terrain: [1000, 1000], compilers: 1, operations: 12, paint: {paved: 1}}
