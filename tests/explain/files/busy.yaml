format: 1
title: Large records, a bad link, a rejoin and a refusal
seed: 2
server: {mods: [chatter]}
peers:
  astrid: {mods: [chatter], at: [1000, 1000], link: delay 60ms 20ms loss 10% duplicate 5%, inventory: {Wood: 3}}
  bjorn: {at: [1000, 1000]}
  cato: {network_version: 1}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 5}}
  chest: {prefab: piece_chest_wood, at: [1004, 1000], items: {Wood: 20}}
findings:
  allow: [{kind: dropped-message}]
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {peer: cato, do: join, expect: ErrorVersion}
  - {peer: astrid, do: chatter.fill, size: 4000}
  - {peer: astrid, do: chatter.babble}
  - {peer: astrid, do: add_fuel, object: fire}
  - {peer: astrid, do: hoe, at: [1002, 1002]}
  - {do: wait, seconds: 3}
  - {peer: bjorn, do: leave}
  - {peer: bjorn, do: join, until: connected}
  - {do: wait, seconds: 3}
  - {peer: astrid, do: leave}
  - {peer: bjorn, do: leave}
  - {do: wait, seconds: 5}
