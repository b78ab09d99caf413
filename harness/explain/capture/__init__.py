"""Packet captures of a run. The messages follow the game's format; the datagram framing is our own."""

from harness.explain.capture.reading import CapturedMessage, read_capture

__all__ = ["CapturedMessage", "read_capture"]
