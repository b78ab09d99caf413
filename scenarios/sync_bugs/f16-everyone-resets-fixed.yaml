format: 1
title: "F16 fixed: only its owner resets a location"
seed: 1
server: {mods: [restock@fixed], time: 72100}  # day 40
peers:
  astrid: {mods: [restock@fixed], at: [1000, 1000], link: delay 100ms}
  bjorn: {mods: [restock@fixed], at: [1000, 1000], link: delay 100ms}
objects:
  crypt: {prefab: restock_crypt, at: [1010, 1000], owner: astrid, data: {lastReset: 10}}
steps:
  # Arriving together, they check within a few frames of each other.
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: wait, seconds: 5}
  - {do: expect, events: {kind: Marked, name: reset}, count: 1}
  - {do: expect, probe: restock.urns, equals: 5}
  - {do: expect, object: crypt, seen_by: server, key: lastReset, equals: 40}
  - {do: expect, object: crypt, seen_by: astrid, key: lastReset, equals: 40}
  - {do: expect, object: crypt, seen_by: bjorn, key: lastReset, equals: 40}
