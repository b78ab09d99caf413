format: 1
title: "F09, buggy: a road tool makes a second terrain compiler"
about: >-
  The zone's saved compiler has 100 edited cells. The tool paves 20 more once the ground has loaded,
  but before that compiler is built. The saved one wakes later, and removes the tool's.
game: 1.0.12
peers:
  astrid: {mods: [roadtool@buggy], at: [1024, 1024]}
terrain:
  - {at: [1000, 1000], size: [10, 10], operations: 5}
findings:
  expect: [world-data-loss]
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 0.7}
  - {peer: astrid, do: roadtool.lay_road, at: [1010, 1024]}
  - {do: expect, terrain: [1010, 1024], seen_by: astrid, compilers: 2}
  - {do: settle}
  - {do: expect, events: {kind: Logged, contains: Found another terrain compiler}, count: 1}
  - {do: expect, events: {kind: CompilerRemoved, destroyed: true, cells: 20}, count: 1}
  - {do: expect, terrain: [1010, 1024], compilers: 1, cells: 100, paint: {paved: 0}}
