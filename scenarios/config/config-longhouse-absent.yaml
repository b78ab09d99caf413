format: 1
title: Without Longhouse Core each player keeps their own Vaka settings
server:
  mods: [{mod: vaka, config: {Vaka.MaxFuelPerAbsence: 3}}]
peers:
  astrid: {mods: [{mod: vaka, config: {Vaka.MaxFuelPerAbsence: 0.5}}]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 10}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 0.5}
