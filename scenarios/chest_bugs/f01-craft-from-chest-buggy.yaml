format: 1
title: "F01: crafting from a chest that another peer owns makes wood from nothing"
peers:
  astrid: {mods: [chestcrafting@buggy], at: [1000, 1000]}
  bjorn: {at: [1002, 1000]}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000], items: {Wood: 20}, owner: bjorn}
findings:
  expect: [{kind: unsaved-change, subject: chest}, {kind: item-ledger, subject: Wood}]
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: settle}
  - {peer: astrid, do: chestcrafting.craft, chest: chest}
  - {do: wait, seconds: 3}
  - {do: expect, object: chest, seen_by: astrid, instance_items: {Wood: 12}}
  - {do: expect, object: chest, seen_by: bjorn, instance_items: {Wood: 20}}
  - {do: expect, object: chest, seen_by: server, items: {Wood: 20}}
  - {peer: bjorn, do: open, object: chest}
  - {peer: bjorn, do: rearrange, object: chest}
  - {do: wait, seconds: 3}
  - {do: expect, object: chest, seen_by: astrid, instance_items: {Wood: 20}}
  - {do: expect, object: chest, seen_by: server, items: {Wood: 20}}
  - {do: expect, peer: astrid, inventory: {ArrowWood: 20}}
