format: 1
title: Bjorn is credited with a boar that Astrid owns, and gets triple loot
server: {mods: [moreloot.fixed]}
peers:
  astrid: {mods: [moreloot.fixed], at: [1000, 1000]}
  bjorn: {mods: [moreloot.fixed], at: [1003, 1000], link: delay 60ms}
objects:
  boar: {prefab: Boar, at: [1001, 1001]}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: bjorn, do: hit, object: boar, damage: 100}
  - {peer: bjorn, do: walk, to: [1001, 1003], speed: 2}
  - {do: settle}
  - {peer: bjorn, do: pick_up}
  - {do: expect, peer: bjorn, inventory: {RawMeat: 3}}
  - {do: expect, peer: bjorn, player_key: kills, seen_by: bjorn, equals: 1}
