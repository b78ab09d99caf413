format: 1
title: A crash under Longhouse Core leaves the host's settings in the player's file
about: BepInEx saves on every change, so the file holds the host's values until a clean exit restores it.
server:
  mods: [longhouse, {mod: vaka, config: {Vaka.MaxFuelPerAbsence: 3}}]
peers:
  astrid: {mods: [longhouse, {mod: vaka, config: {Vaka.MaxFuelPerAbsence: 0.5}}]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3, eventually: 10}
  - {peer: astrid, do: crash}
  - {peer: astrid, do: restart}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3}
