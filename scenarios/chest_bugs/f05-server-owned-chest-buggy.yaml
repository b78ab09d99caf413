format: 1
title: "F05: a chest that a dedicated server owns never answers"
server: {mods: [serverchests@buggy]}
peers:
  astrid: {mods: [serverchests@buggy], at: [1001, 1000]}
objects:
  chest: {prefab: piece_chest_wood, at: [1000, 1000], items: {Wood: 10}, owner: server}
findings:
  expect: [{kind: dropped-message, subject: chest}]
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {peer: astrid, do: serverchests.withdraw, chest: chest}
  - {do: wait, seconds: 10}
  - {do: expect, object: chest, owner: server, instance: false, items: {Wood: 10}}
  - {do: expect, peer: astrid, probe: serverchests.replies, equals: 0}
  - {do: expect, peer: astrid, inventory: {}}
