format: 1
title: Players who may remove a mod that Jotunn requires
server: {mods: [required]}
peers:
  astrid: {mods: [required], at: [1000, 1000]}
fuzz: {vary: [links, settings, positions, mods]}
