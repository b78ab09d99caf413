format: 1
title: "F09, fixed: the road tool waits for the zone's own compiler"
about: >-
  The zone's saved compiler has 100 edited cells. The tool paves 20 more once the ground has loaded,
  but before that compiler is built. It sees the ZDO, refuses, and is tried again.
game: 1.0.12
peers:
  astrid: {mods: [roadtool@fixed], at: [1024, 1024]}
terrain:
  - {at: [1000, 1000], size: [10, 10], operations: 5}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: wait, seconds: 0.7}
  - {peer: astrid, do: roadtool.lay_road, at: [1010, 1024]}
  - {do: expect, terrain: [1010, 1024], seen_by: astrid, compilers: 1}
  - {do: settle}
  - {peer: astrid, do: roadtool.lay_road, at: [1010, 1024]}
  - {do: settle}
  - {do: expect, events: {kind: Marked, name: refused}, count: 1}
  - {do: expect, events: {kind: Logged, contains: Found another terrain compiler}, count: 0}
  - {do: expect, terrain: [1010, 1024], compilers: 1, cells: 120, paint: {paved: 1}}
