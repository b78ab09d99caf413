format: 1
title: "N09: A raider keeps its side under a new owner"
peers:
  astrid: {mods: [raiders@fixed], at: [1000, 1000]}
  bjorn: {mods: [raiders@fixed], at: [1003, 1000], link: delay 60ms}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: settle}
  - {peer: astrid, do: raiders.raid, at: [1001, 1002]}
  - {do: settle}
  - {do: expect, peer: astrid, probe: raiders.on_the_raids_side, equals: 1}
  - {peer: astrid, do: leave}
  - {do: settle}
  - {do: expect, prefab: Goblin, seen_by: bjorn, count: 1}
  - {do: expect, peer: bjorn, probe: raiders.on_the_raids_side, equals: 1}
