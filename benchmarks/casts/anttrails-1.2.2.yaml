format: 1
title: Two players with AntTrails 1.2.2, at its default settings, and a small base
server: {mods: [anttrails@1.2.2]}
peers:
  astrid: {mods: [anttrails@1.2.2], at: [1024, 1024]}
  bjorn: {mods: [anttrails@1.2.2], at: [1024, 1024]}
terrain:
  - {at: [1000, 1000], size: [10, 10], paint: paved}
scatter:
  - {prefab: wood_floor, count: 60, around: [1024, 1024]}
