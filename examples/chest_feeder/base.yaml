format: 1
title: Two players share a fire that feeds itself from a chest
server: {mods: [example.chestfeeder]}
peers:
  astrid: {mods: [example.chestfeeder], at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {mods: [example.chestfeeder], at: [1003, 1000], inventory: {Wood: 10}}
objects:
  fire: {prefab: hearth, at: [1000, 1002], data: {fuel: 1}}
  chest: {prefab: piece_chest_wood, at: [1002, 1002], items: {Wood: 40}}
