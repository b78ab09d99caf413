format: 1
title: On a server without Straumr each player keeps their own settings, and so their own tide
about: World time 3825 s is a high water midway between spring and neap tides.
server: {time: 3825}
peers:
  astrid: {mods: [straumr]}
  bjorn: {mods: [{mod: straumr, config: {Currents.TideRange: 2}}]}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {do: expect, peer: astrid, probe: straumr.tide, equals: 0.58, tolerance: 0.01}
  - {do: expect, peer: bjorn, probe: straumr.tide, equals: 1.93, tolerance: 0.01}
