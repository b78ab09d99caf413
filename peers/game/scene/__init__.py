"""Zones, and the instances that are built from records."""
