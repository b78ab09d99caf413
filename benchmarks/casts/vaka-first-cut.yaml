format: 1
title: Everyone has Vaka's first cut
server: {mods: [vaka@first-cut]}
peers:
  astrid: {mods: [vaka@first-cut], at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {mods: [vaka@first-cut], at: [3000, 0], link: delay 80ms 20ms loss 2%}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
findings:
  expect: [vaka.live-burning]
