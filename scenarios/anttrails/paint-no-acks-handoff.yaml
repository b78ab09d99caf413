format: 1
title: Without acks, paint sent during a handoff counts as painted
about: >-
  Astrid owns the zone's compiler, and so paints the 41 tiles that Bjorn walks.
  She teleports away as he walks, and AntTrails 1.0.0 on a host sends paint to the old owner.
seed: 1
server:
  kind: host
  at: [896, 1024]  # near enough to load the trail's ground, too far to own it
  mods:
    - &mod {mod: anttrails, version: 1.0.0, config: {Formation.StepsToPath: 1, Performance.FlushIntervalSeconds: 1}}
peers:
  astrid: {mods: [*mod], at: [1024, 1010], link: delay 120ms 30ms loss 10%}
  bjorn: {mods: [*mod], at: [1000.5, 1024.5], link: delay 120ms 30ms loss 10%}
terrain:
  - {at: [1024, 1000], label: compiler}
findings:
  expect: [anttrails.acked-is-painted]
  allow: [dropped-message]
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
  - {do: expect, object: compiler, owner: bjorn}
  - {do: expect, probe: anttrails.painted_tiles, equals: 43}  # the trail, and where Astrid and the host stood
  - {do: expect, terrain: [1020, 1024], measure: cells, max: 42}  # 43 with acks
