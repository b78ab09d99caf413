format: 1
title: "F02 fixed: the hive touches only a chest that it owns"
peers:
  astrid: {mods: [hivefeed@fixed], at: [1000, 1000], link: delay 100ms}
  bjorn: {mods: [hivefeed@fixed], at: [1002, 1000], link: delay 100ms, inventory: {Iron: 30}}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000], owner: bjorn}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: settle}
  - {peer: bjorn, do: open, object: chest}
  - {do: wait, seconds: 2}
  - do: together
    steps:
      - {peer: bjorn, do: put, object: chest, item: Iron}
      - {peer: astrid, do: hivefeed.deposit, chest: chest, after: 0.05}
  - {do: wait, seconds: 5}
  - {do: expect, object: chest, items: {Iron: 30}}
  - {do: expect, peer: astrid, probe: hivefeed.waiting, equals: 4}
  - {do: expect, peer: bjorn, inventory: {}}
