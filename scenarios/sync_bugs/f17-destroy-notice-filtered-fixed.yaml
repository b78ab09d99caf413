format: 1
title: "F17 fixed: destroy notices reach players at any distance"
seed: 1
server: {mods: [nearcast@fixed]}
peers:
  astrid: {mods: [nearcast@fixed], at: [1000, 1000]}
  bjorn: {mods: [nearcast@fixed], at: [1000, 1000]}
objects:
  wall: {prefab: wood_wall, at: [1003, 1000], owner: astrid}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: expect, object: wall, seen_by: bjorn, instance: true}
  - {peer: bjorn, do: teleport, to: [2000, 1000]}
  - {do: settle}
  - {peer: astrid, do: nearcast.demolish, piece: wall}
  - {do: wait, seconds: 10}
  - {peer: bjorn, do: teleport, to: [1000, 1000]}
  - {do: wait, seconds: 5}
  - {do: expect, object: wall, seen_by: server, record: false}
  - {do: expect, object: wall, seen_by: astrid, record: false}
  - {do: expect, object: wall, seen_by: bjorn, record: false, instance: false}
