format: 1
title: "F10 fixed: with a short id for each item, no send turn is skipped"
seed: 1
# At 99 frames a second, a send round takes five frames: 19.8 rounds a second.
server: {mods: [richgear@fixed], settings: {fps: 99}}
peers:
  astrid: {mods: [richgear@fixed], at: [1024, 1024]}
  bjorn: {mods: [richgear@fixed], at: [1024, 1024]}
  cecilie: {mods: [richgear@fixed], at: [1024, 1024]}
  dag: {mods: [richgear@fixed], at: [1024, 1024]}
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
  - {do: expect, events: SendSkipped, count: 0}
  - {do: expect, events: {kind: RecordReceived, peer: astrid, outcome: updated}, min: 650}
