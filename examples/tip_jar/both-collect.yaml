format: 1
title: Two players reach for the tips at the same moment
server: {mods: [jotunn, example.tipjar]}
peers:
  astrid: {mods: [jotunn, example.tipjar], at: [1000, 1000], link: delay 80ms, inventory: {Wood: 3, Coins: 20}}
  bjorn: {mods: [jotunn, example.tipjar], at: [1002, 1000], link: delay 80ms}
objects:
  bench: {prefab: piece_workbench, at: [1000, 1004]}
# The ledger counts items, and cannot know that the number in a jar stands for coins.
findings: {allow: [{kind: item-ledger, subject: Coins}]}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {peer: astrid, do: build, prefab: piece_tipjar, label: jar, pay: true}
  - {peer: astrid, do: use_item, object: jar, item: Coins}
  - {do: settle}
  - {peer: bjorn, do: console, line: tips}
  - {do: expect, events: {kind: Printed, peer: bjorn, contains: 20 coins}, count: 1}
  - do: together
    steps:
      - {peer: astrid, do: interact, object: jar}
      - {peer: bjorn, do: interact, object: jar}
  - {do: settle}
  - {do: expect, peer: astrid, inventory: {Coins: 20}}
  - {do: expect, peer: bjorn, inventory: Coins, equals: 0}
