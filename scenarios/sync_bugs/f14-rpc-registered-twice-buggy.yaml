format: 1
title: "F14: registering an RPC twice stops a vehicle's set-up part way"
seed: 1
server: {mods: [rafts@buggy]}
peers:
  astrid: {mods: [rafts@buggy], at: [1000, 1000]}
objects:
  raft: {prefab: rafts_raft, at: [1005, 1000], data: {sailPower: 5}}
findings:
  expect: [handler-exception]
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, probe: rafts.sail_power, with: {raft: raft}, equals: 1}
  - {peer: astrid, do: teleport, to: [2000, 1000]}
  - {do: expect, object: raft, seen_by: astrid, instance: false}
  - {peer: astrid, do: teleport, to: raft}
  - {do: expect, peer: astrid, probe: rafts.sail_power, with: {raft: raft}, equals: 1}
  - {do: expect, events: HandlerFailed, count: 2}
