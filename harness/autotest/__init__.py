"""`zdolab test` and `zdolab init`: from a mod's path alone to its multiplayer bugs."""
