format: 1
title: Jotunn refuses a player without AntTrails, or with another minor version
server: {mods: [anttrails@1.2.0]}
peers:
  astrid: {mods: [anttrails@1.2.2]}
  bjorn: {mods: [anttrails@1.1.0]}
  cato: {mods: [jotunn]}
  dagny: {}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: bjorn, do: join, expect: ErrorVersion}
  - {peer: cato, do: join, expect: ErrorVersion}
  - {peer: dagny, do: join, expect: ErrorVersion}
  - {do: expect, peer: astrid, status: Connected}
  - {do: expect, peer: bjorn, refused_by: jotunn}
  - {do: expect, peer: bjorn, probe: jotunn.compatibility_window, equals: ["Mod Updates Needed:", AntTrails]}
  - {do: expect, peer: cato, probe: jotunn.compatibility_window, equals: ["Missing Mods:", AntTrails]}
  - {do: expect, peer: dagny, refused_by: jotunn}
