format: 1
title: A million events
server: {mods: [storm]}
peers:
  astrid: {mods: [storm], at: [1000, 1000]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
scatter: [{prefab: wood_floor, count: 3500, around: [1000, 1000], spread: 60}]
steps:
  - {peer: astrid, do: join}
  - {peer: astrid, do: storm.rage}
  - {do: wait, seconds: 320}
