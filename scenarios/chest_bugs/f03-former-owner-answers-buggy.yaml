format: 1
title: "F03: a former owner hands out wood that the chest keeps"
peers:
  astrid: {mods: [sharedchest@buggy], at: [1000, 1000], link: delay 300ms}
  bjorn: {mods: [sharedchest@buggy], at: [1002, 1000]}
  cecilie: {mods: [sharedchest@buggy], at: [1001, 1002]}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000], items: {Wood: 10}, owner: bjorn}
findings:
  expect: [{kind: unsaved-change, subject: chest}, {kind: item-ledger, subject: Wood}]
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}, {peer: cecilie, do: join}]}
  - {do: settle}
  - do: together
    steps:
      - {peer: astrid, do: sharedchest.withdraw, chest: chest, count: 10}
      - {peer: bjorn, do: sharedchest.hand_over, chest: chest, to: cecilie, after: 0.05}
  - {do: wait, seconds: 5}
  - {do: expect, object: chest, owner: cecilie, items: {Wood: 10}}
  - {do: expect, peer: astrid, inventory: {Wood: 10}}
