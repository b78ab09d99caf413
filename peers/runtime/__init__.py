"""What the game stands on: frames, timers, patching, the trace. It holds no rule of the game."""
