format: 1
title: "F02: a hive's saves overtake a player's, and the iron is gone"
peers:
  astrid: {mods: [hivefeed@buggy], at: [1000, 1000], link: delay 100ms}
  bjorn: {mods: [hivefeed@buggy], at: [1002, 1000], link: delay 100ms, inventory: {Iron: 30}}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000], owner: bjorn}
findings:
  expect: [{kind: lost-update, subject: chest}, {kind: item-ledger, subject: Iron}]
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
  - {do: expect, object: chest, items: {Honey: 4}}
  - {do: expect, peer: bjorn, inventory: {}}
