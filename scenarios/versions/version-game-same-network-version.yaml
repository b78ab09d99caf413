format: 1
title: The game admits another release that has the same network version
about: 1.0.12 and 1.0.16 both have network version 40, yet resolve duplicate terrain compilers differently.
game: 1.0.16
peers:
  astrid: {game: 1.0.12}
steps:
  - {peer: astrid, do: join, until: connected}
  - {do: expect, events: {kind: Logged, peer: server, contains: "their:40, mine:40"}, count: 1}
