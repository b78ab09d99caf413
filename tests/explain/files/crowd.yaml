format: 1
title: Eight players, and one walks off with a stale fire
peers:
  astrid: {at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {at: [1000, 1002]}
  cato: {at: [1000, 1004]}
  dagny: {at: [1000, 1006]}
  erik: {at: [1000, 1008]}
  frida: {at: [1002, 1000]}
  gunnar: {at: [1004, 1000]}
  hilda: {at: [1006, 1000]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 2}}
steps:
  - {peer: astrid, do: join}
  - do: together
    steps:
      - {peer: bjorn, do: join}
      - {peer: cato, do: join}
      - {peer: dagny, do: join}
      - {peer: erik, do: join}
      - {peer: frida, do: join}
      - {peer: gunnar, do: join}
      - {peer: hilda, do: join}
  - {do: settle}
  - {peer: gunnar, do: teleport, to: [-3000, 0]}
  - {do: wait, seconds: 6}
  - {peer: astrid, do: add_fuel, object: fire, count: 5}
  - {do: wait, seconds: 8}
  - {do: expect, seen_by: gunnar, object: fire, key: fuel, equals: 7}
