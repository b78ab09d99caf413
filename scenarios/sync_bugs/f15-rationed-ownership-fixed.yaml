format: 1
title: "F15 fixed: abandoned objects all get an owner in the first pass"
seed: 1
server: {mods: [calmpass@fixed]}
peers:
  astrid: {at: [1050, 1050]}
objects:
  # In the last zone that the pass visits.
  fuling: {prefab: Goblin, at: [1058, 1058], data: {health: 50}}
scatter:
  - {prefab: wood_floor, count: 99, around: [1030, 1030], spread: 20}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 2.2}
  - {do: expect, probe: calmpass.unowned, equals: 0}
  - {peer: astrid, do: join}
  - {peer: astrid, do: hit, object: fuling, damage: 10}
  - {do: wait, seconds: 12}
  - {do: expect, object: fuling, owner: astrid, key: health, equals: 40}
