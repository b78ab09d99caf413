format: 1
title: "F12: the server takes a ship from the player in its hold"
server: {mods: [serverships@buggy], reference_position: [1000, 1000]}  # so that it simulates the ship
peers:
  astrid: {at: [1006, 1000], link: delay 50ms}
objects:
  ship: {prefab: Karve, at: [1000, 1000], items: {Iron: 30}, owner: server}
findings:
  expect: [{kind: owner-taken-in-use, subject: ship}]
steps:
  - do: together  # the server checks at 16 s, 20 s and so on
    steps:
      - {peer: astrid, do: join}
      - {peer: astrid, do: open, object: ship, after: 17}
      - {do: wait, seconds: 20.5}
  - {do: expect, object: ship, owner: server}
  - {do: expect, peer: astrid, has_open: nothing}
