format: 1
title: A location's asset unloads when nobody holds it, and loads again
peers:
  astrid: {mods: [], at: [1024, 1024]}
locations:
  camp: {location: GoblinCamp2, at: [1024, 1024]}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {do: expect, peer: astrid, assets: {GoblinCamp2: 1}}
  - {peer: astrid, do: teleport, to: [3000, 0]}
  - {do: expect, peer: astrid, assets: {GoblinCamp2: 0}}
  - {peer: astrid, do: teleport, to: camp}
  - {do: settle}
  - {do: expect, events: {kind: AssetLoaded, peer: astrid}, count: 2}
  - {peer: astrid, do: leave}
  - {do: expect, events: {kind: AssetStillHeld, peer: astrid}, count: 0}
