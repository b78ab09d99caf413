format: 1
title: "F04 fixed: a bulk refuel counts what it has sent"
peers:
  astrid: {mods: [bulkrefuel@fixed], at: [1000, 1000], link: delay 50ms}
  bjorn: {at: [1002, 1000], link: delay 50ms}
objects:
  fire: {prefab: fire_pit, at: [1001, 1000], data: {fuel: 4, state: 2}, owner: bjorn}  # switched off
  left: {prefab: piece_chest_wood, at: [1000, 1003], items: {Wood: 20}, owner: astrid}
  right: {prefab: piece_chest_wood, at: [1000, 1005], items: {Wood: 20}, owner: astrid}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: settle}
  - {peer: astrid, do: bulkrefuel.fill, fire: fire}
  - {do: settle}
  - {do: expect, object: fire, key: fuel, equals: 10}
  - {do: expect, object: left, items: {Wood: 14}}
  - {do: expect, object: right, items: {Wood: 20}}
