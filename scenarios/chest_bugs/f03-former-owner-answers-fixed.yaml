format: 1
title: "F03 fixed: a former owner refuses, and a retry moves the wood once"
peers:
  astrid: {mods: [sharedchest@fixed], at: [1000, 1000], link: delay 300ms}
  bjorn: {mods: [sharedchest@fixed], at: [1002, 1000]}
  cecilie: {mods: [sharedchest@fixed], at: [1001, 1002]}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000], items: {Wood: 10}, owner: bjorn}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}, {peer: cecilie, do: join}]}
  - {do: settle}
  - do: together
    steps:
      - {peer: astrid, do: sharedchest.withdraw, chest: chest, count: 10}
      - {peer: bjorn, do: sharedchest.hand_over, chest: chest, to: cecilie, after: 0.05}
  - {do: wait, seconds: 5}
  - {do: expect, object: chest, owner: cecilie, items: {Wood: 10}}
  - {do: expect, peer: astrid, inventory: {}}
  - {do: expect, peer: astrid, probe: sharedchest.refusals, equals: 1}
  - {peer: astrid, do: sharedchest.withdraw, chest: chest, count: 10}
  - {do: wait, seconds: 5}
  - {do: expect, object: chest, items: {}}
  - {do: expect, peer: astrid, inventory: {Wood: 10}}
