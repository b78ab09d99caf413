"""The game's values, hashes and byte formats, which know nothing of a running game."""
