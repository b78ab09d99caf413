format: 1
title: "F15: a limit of four assignments a pass leaves a creature frozen"
seed: 1
server: {mods: [calmpass@buggy]}
peers:
  astrid: {at: [1050, 1050]}
objects:
  # In the last zone that the pass visits.
  fuling: {prefab: Goblin, at: [1058, 1058], data: {health: 50}}
scatter:
  - {prefab: wood_floor, count: 99, around: [1030, 1030], spread: 20}
findings:
  expect:
    - {kind: unsimulated, subject: fuling}
    - {kind: dropped-message, subject: fuling}
  allow: [unsimulated]
steps:
  - {peer: astrid, do: join}
  # Four passes have run while astrid loaded in.
  - {do: expect, probe: calmpass.unowned, equals: 84}
  - {peer: astrid, do: hit, object: fuling, damage: 10}
  - {do: wait, seconds: 44}
  - {do: expect, object: fuling, owner: nobody, key: health, equals: 50}
  - {do: expect, object: fuling, owner: astrid, eventually: 6}
