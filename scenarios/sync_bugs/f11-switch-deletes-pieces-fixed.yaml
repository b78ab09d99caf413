format: 1
title: "F11 fixed: a switch that only hides pieces from the menu keeps those already built"
seed: 1
server: {kind: host, at: [1000, 1000], mods: [lanterns@fixed]}
steps:
  - {peer: server, do: join}
  - {peer: server, do: build, prefab: lanterns_post, label: red, data: {colour: 1}}
  - {peer: server, do: build, prefab: lanterns_post, label: blue, data: {colour: 2}}
  - {peer: server, do: save}
  - {peer: server, do: set_config, mod: lanterns, key: Pieces.Enabled, value: false}
  - {peer: server, do: restart}
  - {peer: server, do: join}
  - {do: wait, seconds: 10}
  - {peer: server, do: save}
  - {peer: server, do: set_config, mod: lanterns, key: Pieces.Enabled, value: true}
  - {peer: server, do: restart}
  - {peer: server, do: join}
  - {do: expect, probe: lanterns.posts, equals: 2}
  - {do: expect, object: red, key: colour, equals: 1}
  - {do: expect, object: blue, key: colour, equals: 2}
