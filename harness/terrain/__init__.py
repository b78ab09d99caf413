"""The ground, as tests and scenarios set it up and read it."""
