format: 1
title: Vanilla Fix keeps a camp's fires burning
about: >-
  A Fuling camp is generated as Astrid logs in 200 m away. Long after, she walks up to it.
  Her mod restamps each fire before the game's first update, and tops it up.
peers:
  astrid: {mods: [vanillafix], at: [824, 1024]}
locations:
  camp: {location: GoblinCamp2, at: [1024, 1024]}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {do: skiptime, seconds: 60000}
  - {peer: astrid, do: walk, to: [890, 1024], speed: 10}  # the fires are drawn, but nobody runs them
  - {do: settle}
  - {do: expect, object: camp.bonfire, seen_by: astrid, instance: true, owner: server, key: fuel, equals: 10}
  - {do: expect, object: camp.fire_pit, seen_by: astrid, key: fuel, equals: 5}
  - {peer: astrid, do: walk, to: [950, 1024], speed: 10}
  - {do: settle}
  - {do: expect, object: camp.bonfire, owner: astrid, key: fuel, equals: 10, tolerance: 0.01}
  - {do: expect, object: camp.fire_pit, key: fuel, equals: 10, tolerance: 0.01}
  - {do: expect, events: {kind: ZdoWritten, key: fuel, value: 0}, count: 0}
