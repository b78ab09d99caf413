format: 1
title: "N08: A shared mead goes on a copy of the other player, who never gets it"
peers:
  astrid: {mods: [meadward@buggy], at: [1000, 1000]}
  bjorn: {mods: [meadward@buggy], at: [1003, 1000], link: delay 60ms}
objects:
  ward: {prefab: guard_stone, at: [1001, 1002], creator: astrid, data: {enabled: true}}
findings:
  expect: [unsaved-change]
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: interact, object: ward}
  - {do: wait, seconds: 2}
  - {do: expect, peer: astrid, effects: [Potion_frostresist]}
  - {do: expect, peer: bjorn, effects: []}
