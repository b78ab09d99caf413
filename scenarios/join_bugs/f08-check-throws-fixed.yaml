format: 1
title: "F08: a check that allows for silence admits an unmodded player, unless the mod is required"
server: {mods: [rollcall@fixed]}
peers:
  astrid: {}
steps:
  - {peer: astrid, do: join}
  - {peer: astrid, do: leave}
  - {peer: server, do: set_config, mod: rollcall, key: Check.Required, value: true}
  - {peer: astrid, do: join, expect: ErrorVersion}
  - {do: expect, peer: astrid, refused_by: rollcall}
  - {do: expect, events: HandlerFailed, count: 0}
