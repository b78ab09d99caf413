format: 1
title: "F05 fixed: a global call names the chest, and the server edits its ZDO"
server: {mods: [serverchests@fixed]}
peers:
  astrid: {mods: [serverchests@fixed], at: [1001, 1000]}
objects:
  chest: {prefab: piece_chest_wood, at: [1000, 1000], items: {Wood: 10}, owner: server}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {do: wait, seconds: 10}
  - {do: expect, object: chest, owner: server, instance: false, items: {Wood: 7}}
  - {do: expect, peer: astrid, probe: serverchests.replies, equals: 3}
  - {do: expect, peer: astrid, inventory: {Wood: 3}}
