format: 1
title: "F16: two players each reset the same location"
seed: 1
server: {mods: [restock@buggy], time: 72100}  # day 40
peers:
  astrid: {mods: [restock@buggy], at: [1000, 1000], link: delay 100ms}
  bjorn: {mods: [restock@buggy], at: [1000, 1000], link: delay 100ms}
objects:
  crypt: {prefab: restock_crypt, at: [1010, 1000], owner: astrid, data: {lastReset: 10}}
findings:
  expect:
    - {kind: lost-update, subject: crypt}
steps:
  # Arriving together, they check within a few frames of each other.
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}
  - {do: wait, seconds: 5}
  - {do: expect, events: {kind: Marked, name: reset}, count: 2}
  - {do: expect, probe: restock.urns, equals: 10}
  - {do: expect, object: crypt, seen_by: server, key: lastReset, equals: 40}
  - {do: expect, object: crypt, seen_by: astrid, key: lastReset, equals: 40}
  - {do: expect, object: crypt, seen_by: bjorn, key: lastReset, equals: 40}
