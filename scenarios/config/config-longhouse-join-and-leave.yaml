format: 1
title: Longhouse Core applies the host's Vaka settings at join, and gives the player's own back
server:
  mods: [longhouse, {mod: vaka, config: {Vaka.Enabled: false, Vaka.MaxFuelPerAbsence: 3}}]
peers:
  astrid:
    mods: [longhouse, {mod: vaka, config: {Vaka.MaxFuelPerAbsence: 0.5, Diagnostics.Verbose: true}}]
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3, eventually: 10}
  - {do: expect, peer: astrid, config: {vaka: {Vaka.Enabled: false, Diagnostics.Verbose: true}}}
  - {peer: astrid, do: set_config, mod: vaka, key: Vaka.MaxFuelPerAbsence, value: 0}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3}
  - {peer: astrid, do: leave}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 0.5}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3, eventually: 10}
  - {do: wait, seconds: 5}  # or, under loss, the kick can hit the connection that is still closing
  - {peer: astrid, do: kick}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 0.5}
  - {peer: astrid, do: join, until: connected}
  - {do: expect, peer: astrid, config: Vaka.MaxFuelPerAbsence, equals: 3, eventually: 10}
  - {peer: server, do: freeze, seconds: 35}  # so that her pings time out
  - {do: expect, peer: astrid, status: ErrorDisconnected, config: Vaka.MaxFuelPerAbsence, equals: 0.5}
