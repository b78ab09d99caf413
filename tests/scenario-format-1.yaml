# Never edit this file: every later release must run it.
format: 1
title: Every section of format 1
about: Kept as a fixture.
zdolab: 0.1.0
seed: 7
game: 1.0.21
settings: {fps: 30, ties: newest}
prefabs:
  totem: {type: solid, distant: true}
server: {kind: dedicated, mods: [vaka], password: mead, time: 3000, reference_position: [1000000, 1000000]}
peers:
  astrid:
    mods: [{mod: vaka, version: 1.0.1, config: {Vaka.MaxFuelPerAbsence: 2}}]
    at: [1000, 1000]
    inventory: {Wood: 10}
    admin: true
  bjorn: {at: [3000, 0], link: delay 80ms 20ms loss 2%, settings: {fps: 45}}
  carl: {banned: true}
crowds:
  folk: {count: 2, around: [-2000, 0]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 5, luck: {int: 3}}, last_updated: -10}
  chest: {prefab: piece_chest_wood, at: [1002, 1000], items: {Stone: 4}, owner: astrid}
scatter:
  - {prefab: totem, count: 3, around: [1000, 1000], spread: 10}
findings:
  expect: [{kind: vaka.absence-cap, subject: fire}]
  allow: [two-owners]
fuzz: {}
sweep: {}
steps:
  - do: together
    steps:
      - {peer: astrid, do: join}
      - {peer: bjorn, do: join, after: 0.5}
      - {peer: carl, do: join, expect: ErrorBanned}
      - {peer: folk, do: join, until: connected}
  - {peer: astrid, do: add_fuel, object: fire, count: 5}
  - {peer: astrid, do: open, object: chest}
  - {peer: astrid, do: close, object: chest}
  - {peer: carl, do: walk, to: fire, optional: true}
  - {do: settle}
  - {peer: astrid, do: teleport, to: [-3000, 0]}
  - {do: skiptime, seconds: 20000}
  - {peer: bjorn, do: teleport, to: fire}
  - {do: expect, object: fire, seen_by: server, key: fuel, equals: 6, tolerance: 0.05, eventually: 20}
  - {do: expect, object: chest, items: {Stone: 4}}
  - {do: expect, peer: carl, refused_by: game}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 2}
  - {do: expect, events: {kind: JoinRefused}, count: 1}
