format: 1
title: A camp's fires die when a player gets near enough to own them
about: >-
  A Fuling camp is generated as Astrid logs in 200 m away. Long after, she walks up to it.
  Their clocks started with the zone, so her first update bills all that time.
peers:
  astrid: {mods: [], at: [824, 1024]}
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
  - {do: expect, object: camp.bonfire, owner: astrid, key: fuel, equals: 0, tolerance: 0.01}
  - {do: expect, object: camp.fire_pit, key: fuel, equals: 0, tolerance: 0.01}
  - {do: expect, events: {kind: ZdoWritten, key: fuel, value: 0}, count: 2}
