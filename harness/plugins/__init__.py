"""The pytest plugins."""
