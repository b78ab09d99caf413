format: 1
title: "F13: with the synced day length applied, the bed refuses by day and skips the night"
server: {time: 1620, mods: [{mod: daylength@fixed, config: {Time.DaySeconds: 3600}}]}
peers:
  astrid: {at: [1000, 1000], mods: [{mod: daylength@fixed, config: {Time.DaySeconds: 1800}}]}
objects:
  bed: {prefab: bed, at: [1000, 1000]}
steps:
  - {peer: astrid, do: join}
  - {do: expect, peer: astrid, clock: day_fraction, equals: 0.45, tolerance: 0.01}
  - {do: expect, peer: server, clock: day_fraction, equals: 0.45, tolerance: 0.01}
  - {peer: astrid, do: sleep, object: bed, expect: refused}
  - {do: skiptime, seconds: 1620}
  - {do: expect, peer: astrid, clock: day_fraction, equals: 0.90, tolerance: 0.01, eventually: 5}
  - {do: expect, peer: server, clock: day_fraction, equals: 0.90, tolerance: 0.01}
  - {peer: astrid, do: sleep, object: bed}
  - {do: wait, seconds: 30}
  - {do: expect, events: NightSkipped, count: 1}
