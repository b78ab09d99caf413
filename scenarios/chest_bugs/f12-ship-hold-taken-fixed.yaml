format: 1
title: "F12 fixed: the server waits until the hold is closed"
server: {mods: [serverships@fixed], reference_position: [1000, 1000]}  # so that it simulates the ship
peers:
  astrid: {at: [1006, 1000], link: delay 50ms}
objects:
  ship: {prefab: Karve, at: [1000, 1000], items: {Iron: 30}, owner: server}
steps:
  - do: together  # the server checks at 16 s, 20 s and so on
    steps:
      - {peer: astrid, do: join}
      - {peer: astrid, do: open, object: ship, after: 17}
      - {do: wait, seconds: 20.5}
  - {do: wait, seconds: 9.5}
  - {do: expect, object: ship, owner: astrid}
  - {do: expect, peer: astrid, has_open: ship}
  - {peer: astrid, do: close}
  - {do: wait, seconds: 2.5}
  - {do: expect, object: ship, owner: server}
