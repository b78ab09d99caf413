format: 1
title: The server's water settings reach a player, whose look and sound stay their own
server:
  mods:
    - mod: straumr
      config: {Currents.Speed: 2, Stage.Spring: 1.8, Flecks.WhiteFroude: 0.6, World.StandingRuins: false, Flecks.Rate: 10}
peers:
  astrid: {mods: [{mod: straumr, config: {Currents.Speed: 0.5, Sound.Volume: 0.2}}]}
steps:
  - {peer: astrid, do: join}
  - do: expect
    peer: astrid
    config:
      straumr: {Currents.Speed: 2, Stage.Spring: 1.8, Flecks.WhiteFroude: 0.6, World.StandingRuins: false}
  - {do: expect, peer: astrid, config: {straumr: {Flecks.Rate: 240, Sound.Volume: 0.2}}}
  - {peer: astrid, do: leave}
  - do: expect
    peer: astrid
    config:
      straumr: {Currents.Speed: 0.5, Stage.Spring: 1.4, Flecks.WhiteFroude: 0.45, World.StandingRuins: true}
