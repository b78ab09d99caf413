format: 1
title: "Paint acks: no tile is lost in an ownership handoff"
about: >-
  Astrid owns the zone's compiler, and so paints the 41 tiles that Bjorn walks.
  She teleports away as he walks. What nobody could paint meanwhile is offered again.
seed: 1
server:
  mods:
    - &mod {mod: anttrails, version: 1.2.2, config: {Formation.StepsToPath: 1, Performance.FlushIntervalSeconds: 1}}
peers:
  astrid: {mods: [*mod], at: [1024, 1010], link: delay 120ms 30ms loss 10%}
  bjorn: {mods: [*mod], at: [1000.5, 1024.5], link: delay 120ms 30ms loss 10%}
terrain:
  - {at: [1024, 1000], label: compiler}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {do: expect, object: compiler, owner: astrid}
  - do: together
    steps:
      - {peer: astrid, do: teleport, to: [-3000, 0]}
      - {peer: bjorn, do: walk, to: [1040.5, 1024.5]}
  - {do: settle}
  - {do: wait, seconds: 17}  # an unacked tile is offered again after 15 s
  - {do: expect, object: compiler, owner: bjorn}
  - {do: expect, probe: anttrails.backlog, equals: 0}
  - {do: expect, probe: anttrails.painted, with: {at: [1020, 1024]}, equals: 1}
  - {do: expect, terrain: [1020, 1024], paint: 1, cells: 43}  # with where Astrid stood, and the first cell
