"""What runs on one machine: the game, its mod frameworks and mods."""
