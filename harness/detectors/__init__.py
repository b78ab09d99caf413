"""The detectors that watch every run."""

from peers.runtime.detector import Detector

__all__ = ["DETECTORS"]

DETECTORS: list[type[Detector]] = []
