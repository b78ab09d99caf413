format: 1
title: "F14 fixed: each new instance of a vehicle may register its RPCs once"
seed: 1
server: {mods: [rafts@fixed]}
peers:
  astrid: {mods: [rafts@fixed], at: [1000, 1000]}
objects:
  raft: {prefab: rafts_raft, at: [1005, 1000], data: {sailPower: 5}}
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, probe: rafts.sail_power, with: {raft: raft}, equals: 5}
  - {peer: astrid, do: teleport, to: [2000, 1000]}
  - {do: expect, object: raft, seen_by: astrid, instance: false}
  - {peer: astrid, do: teleport, to: raft}
  - {do: expect, peer: astrid, probe: rafts.sail_power, with: {raft: raft}, equals: 5}
  - {do: expect, events: HandlerFailed, count: 0}
