"""Verbs and expectations for the ground."""

from harness.verbs.base import PeerBase


class TerrainVerbs(PeerBase):
    pass
