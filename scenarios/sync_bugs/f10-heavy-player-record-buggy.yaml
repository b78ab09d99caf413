format: 1
title: "F10: 4,000 bytes of item data on each player's ZDO fill every link"
seed: 1
# At 99 frames a second, a send round takes five frames: 19.8 rounds a second.
server: {mods: [richgear@buggy], settings: {fps: 99}}
peers:
  astrid: {mods: [richgear@buggy], at: [1024, 1024]}
  bjorn: {mods: [richgear@buggy], at: [1024, 1024]}
  cecilie: {mods: [richgear@buggy], at: [1024, 1024]}
  dag: {mods: [richgear@buggy], at: [1024, 1024]}
findings:
  expect: [queue-pressure]
steps:
  - do: together
    steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}, {peer: cecilie, do: join}, {peer: dag, do: join}]
  - {do: wait, seconds: 2}
  - do: together
    steps:
      - {peer: astrid, do: wander, seconds: 12, radius: 20}
      - {peer: bjorn, do: wander, seconds: 12, radius: 20}
      - {peer: cecilie, do: wander, seconds: 12, radius: 20}
      - {peer: dag, do: wander, seconds: 12, radius: 20}
  - {do: expect, events: SendSkipped, min: 10}
  - {do: expect, events: {kind: RecordReceived, peer: astrid, outcome: updated}, max: 500}
