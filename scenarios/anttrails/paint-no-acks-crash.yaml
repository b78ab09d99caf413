format: 1
title: Without acks, paint sent to a crashed owner counts as painted
about: >-
  Astrid owns the zone's compiler, and so paints the 41 tiles that Bjorn walks.
  She crashes, and AntTrails 1.0.0 on a host goes on sending paint to her.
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
  - {peer: astrid, do: crash}
  - {peer: bjorn, do: walk, to: [1040.5, 1024.5]}
  - {do: settle}
  - {do: expect, object: compiler, owner: bjorn}
  - {do: expect, probe: anttrails.backlog, equals: 0}
  - {do: expect, probe: anttrails.painted, with: {at: [1020, 1024]}, equals: 1}
  - {do: expect, terrain: [1020, 1024], paint: 0, cells: 3}  # only where the two stood, and the first cell
