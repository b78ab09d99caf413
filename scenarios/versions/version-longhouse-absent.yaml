format: 1
title: Without Longhouse Core on the server, nobody is refused
server: {mods: [{mod: vaka, build_id: a1b2c3d4e5f6}]}
peers:
  bjorn: {mods: [longhouse]}
  cato: {mods: [longhouse, {mod: vaka, version: 1.0.0, build_id: a1b2c3d4e5f6}]}
  dagny: {mods: [longhouse, {mod: vaka, build_id: f6e5d4c3b2a1}]}
  eirik: {}
steps:
  - {peer: bjorn, do: join, until: connected}
  - {peer: cato, do: join, until: connected}
  - {peer: dagny, do: join, until: connected}
  - {peer: eirik, do: join, until: connected}
  - {do: expect, events: JoinRefused, count: 0}
