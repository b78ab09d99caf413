format: 1
game: 1.0.21
peers: {astrid: {at: [1000, 1000]}}
fuzz: {episodes: 1, moves: [teleport], vary: []}
