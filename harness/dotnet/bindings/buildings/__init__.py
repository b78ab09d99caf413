"""Portals, doors, signs, the map, and what grows or brews."""
