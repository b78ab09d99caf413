format: 1
title: "F13: a player lies down at night by their own day length, and the server skips nothing"
server: {time: 1620, mods: [{mod: daylength@buggy, config: {Time.DaySeconds: 3600}}]}
peers:
  astrid: {at: [1000, 1000], mods: [{mod: daylength@buggy, config: {Time.DaySeconds: 1800}}]}
objects:
  bed: {prefab: bed, at: [1000, 1000]}
findings:
  expect: [divergence]
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, clock: day_fraction, equals: 0.90, tolerance: 0.01}
  - {do: expect, peer: server, clock: day_fraction, equals: 0.45, tolerance: 0.01}
  - {peer: astrid, do: sleep, object: bed}
  - {do: wait, seconds: 30}
  - {do: expect, events: NightSkipped, count: 0}
