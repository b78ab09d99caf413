format: 1
title: Two unmodded players hunt, gather, cook and smelt, and sleep while it all goes on
server: {time: 3400}
peers:
  astrid: {at: [1000, 1000], inventory: {Coal: 2, TinOre: 1}}
  bjorn: {at: [1000, 1000], link: delay 80ms 20ms loss 2%}
objects:
  boar: {prefab: Boar, at: [1002, 1000]}
  bush: {prefab: RaspberryBush, at: [1000, 1002]}
  fire: {prefab: fire_pit, at: [998, 1000], data: {fuel: 5}}
  spit: {prefab: piece_cookingstation, at: [998, 1000]}
  smelter: {prefab: smelter, at: [1000, 997]}
  bed: {prefab: bed, at: [1003, 1003]}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join, after: 0.5}]}
  - {peer: bjorn, do: hit, object: boar, damage: 10}
  - {peer: bjorn, do: pick, object: bush}
  - {peer: bjorn, do: pick_up, after: 2}
  - {do: expect, peer: bjorn, inventory: {RawMeat: 1, Raspberry: 1}}
  - {peer: bjorn, do: cook, object: spit, item: RawMeat}
  - {peer: astrid, do: add_ore, object: smelter, item: TinOre}
  - {peer: astrid, do: add_fuel, object: smelter, count: 2}
  - {peer: astrid, do: sleep, object: bed}
  - {peer: bjorn, do: sleep, object: bed}
  - {do: expect, peer: astrid, clock: seconds, min: 3870, eventually: 20}
  - {peer: astrid, do: collect, object: spit}
  - {peer: astrid, do: pick_up, after: 1}
  - {do: expect, peer: astrid, inventory: {Tin: 1, Coal: 1}}  # the meat burnt overnight
