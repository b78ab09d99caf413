format: 1
title: The game refuses an older or a newer network version
game: 1.0.21
peers:
  astrid: {}
  bjorn: {game: 1.0.16}
  cato: {game: 1.0.30}
steps:
  - {peer: astrid, do: join, until: connected}
  - {peer: bjorn, do: join, expect: ErrorVersion}
  - {peer: cato, do: join, expect: ErrorVersion}
  - {do: expect, peer: bjorn, refused_by: game}
  - {do: expect, peer: cato, refused_by: game}
