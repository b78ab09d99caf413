format: 1
title: Longhouse Core refuses a missing Vaka, another version and another build
server: {mods: [longhouse, {mod: vaka, build_id: a1b2c3d4e5f6}]}
peers:
  astrid: {mods: [longhouse, {mod: vaka, build_id: a1b2c3d4e5f6}]}
  bjorn: {mods: [longhouse]}
  cato: {mods: [longhouse, {mod: vaka, version: 1.0.0, build_id: a1b2c3d4e5f6}]}
  dagny: {mods: [longhouse, {mod: vaka, build_id: f6e5d4c3b2a1}]}
  eirik: {}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: bjorn, do: join, expect: ErrorVersion}
  - {peer: cato, do: join, expect: ErrorVersion}
  - {peer: dagny, do: join, expect: ErrorVersion}
  - {peer: eirik, do: join, expect: ErrorVersion}
  - {do: expect, peer: eirik, refused_by: longhouse}
  - {do: expect, events: {kind: Logged, peer: server, contains: Vaka 1.0.1 is missing on the other end}, count: 2}
  - {do: expect, events: {kind: Logged, peer: server, contains: "they have 1.0.0, this end has 1.0.1"}, count: 1}
  - {do: expect, events: {kind: Logged, peer: server, contains: but a different build}, count: 1}
