format: 1
title: Jotunn applies AntTrails' admin-only settings at join, and gives the player's own back
server:
  mods: [{mod: anttrails, config: {Formation.StepsToPath: 40, Performance.SampleIntervalSeconds: 1}}]
peers:
  astrid:
    mods: [{mod: anttrails, config: {Formation.StepsToPath: 5, General.VerboseLogging: true}}]
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 40, eventually: 10}
  - {do: expect, peer: astrid, config: Performance.SampleIntervalSeconds, equals: 0.25}
  - {do: expect, peer: astrid, config: General.VerboseLogging, equals: true}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 5}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 40, eventually: 10}
  - {do: wait, seconds: 5}  # or, under loss, the kick can hit the connection that is still closing
  - {peer: astrid, do: kick}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 5}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Formation.StepsToPath, equals: 40, eventually: 10}
  - {peer: astrid, do: partition}
  - {do: wait, seconds: 35}
  - {do: expect, peer: astrid, status: ErrorDisconnected, config: Formation.StepsToPath, equals: 5}
