format: 1
title: With Vaka on the owner, the same absence costs one fuel
seed: 7
game: 1.0.21
server: {kind: dedicated, mods: [vaka]}
peers:
  astrid: {mods: [vaka], at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {mods: [vaka], at: [3000, 0], link: delay 80ms 20ms loss 2%}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: teleport, to: [-3000, 0]}
  - {do: skiptime, seconds: 20000}
  - {peer: bjorn, do: teleport, to: fire}
  - {do: settle}
  - {do: expect, object: fire, seen_by: server, owner: bjorn}
  - {do: expect, object: fire, seen_by: server, key: fuel, equals: 9, tolerance: 0.05}
