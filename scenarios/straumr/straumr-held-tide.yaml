format: 1
title: Everyone has the server's tide; only an admin can hold it, and only for themselves
about: World time 3825 s is a high water midway between spring and neap tides.
server: {time: 3825, mods: [straumr]}
peers:
  astrid: {mods: [straumr], admin: true}
  bjorn: {mods: [{mod: straumr, config: {Currents.TideRange: 2}}]}
steps:
  - {peer: astrid, do: join}
  - {peer: bjorn, do: join}
  - {peer: astrid, do: straumr.hold_tide, at: low}
  - {peer: bjorn, do: straumr.hold_tide, at: low}
  - {do: wait, seconds: 3}
  - {do: expect, peer: astrid, probe: straumr.tide, equals: -0.58, tolerance: 0.01}
  - {do: expect, peer: bjorn, probe: straumr.tide, equals: 0.58, tolerance: 0.01}
  - {do: expect, peer: server, probe: straumr.tide, equals: 0.58, tolerance: 0.01}
  - {peer: astrid, do: straumr.hold_tide, at: auto}
  - {do: expect, peer: astrid, probe: straumr.tide, equals: 0.58, tolerance: 0.01}
