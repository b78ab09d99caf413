"""Finding mods and shipped scenarios by path or name."""
