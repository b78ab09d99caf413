"""Which way an object faces."""

import math

from peers.game.basics.values import Vector3
from peers.game.netcode.zdo import ZDO


def forward_of(zdo: ZDO) -> Vector3:
    pitch, yaw, _ = map(math.radians, zdo.traits.rotation)
    axes = math.cos(pitch) * math.sin(yaw), -math.sin(pitch), math.cos(pitch) * math.cos(yaw)
    return Vector3(*(round(each, 6) for each in axes))  # the last bits of a sine differ between platforms
