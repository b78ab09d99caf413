format: 1
title: A server's crash goes back to the last save, and duplicates what was taken since
peers:
  astrid: {at: [1000, 1000], inventory: {Wood: 20}}
objects:
  chest: {prefab: piece_chest_wood, at: [1001, 1000]}
findings:
  expect: [{kind: item-ledger, subject: Wood}]  # a note: the game does this by itself
steps:
  - {peer: astrid, do: join}
  - {peer: astrid, do: open, object: chest}
  - {peer: astrid, do: put, object: chest, item: Wood}
  - {do: wait, seconds: 1}
  - {peer: server, do: save}
  - {peer: astrid, do: take, object: chest, item: Wood, count: 5}
  - {peer: astrid, do: leave}
  - {do: wait, seconds: 1}
  - {do: expect, object: chest, items: {Wood: 15}}
  - {peer: server, do: crash_while_saving}
  - {peer: server, do: restart}
  - {do: expect, object: chest, owner: nobody, items: {Wood: 20}}
  - {do: expect, object: chest, key: InUse, equals: null}
  - {do: expect, peer: astrid, inventory: {Wood: 5}}
  - {do: settle}
