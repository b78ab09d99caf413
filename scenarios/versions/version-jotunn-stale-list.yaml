format: 1
title: Jotunn admits a player who comes back with no mods at all
about: >-
  The server keeps each player's last mod list until it restarts. A player without Jotunn sends none,
  and is judged by the old one.
server: {mods: [anttrails]}
peers:
  astrid: {mods: [anttrails]}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: astrid, do: restart, mods: []}
  - {peer: astrid, do: join, until: connected}
  - {peer: astrid, do: leave}
  - {peer: server, do: restart}
  - {peer: astrid, do: join, expect: ErrorVersion}
