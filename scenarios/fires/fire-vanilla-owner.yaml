format: 1
title: One vanilla peer pays a fire's absence for everyone
seed: 7
game: 1.0.21
server: {kind: dedicated, mods: [vaka]}
peers:
  astrid: {mods: [vaka], at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {at: [3000, 0], link: delay 80ms 20ms loss 2%}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
findings:
  expect: [{kind: vaka.absence-cap, subject: fire}]
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: teleport, to: [-3000, 0]}
  - {do: skiptime, seconds: 20000}
  - {peer: bjorn, do: teleport, to: fire}
  - {do: settle}
  - {do: expect, object: fire, seen_by: server, owner: bjorn}
  - {do: expect, object: fire, seen_by: server, key: fuel, equals: 6, tolerance: 0.05}
