"""Creatures, players, and what they type and press."""
