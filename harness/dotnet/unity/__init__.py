"""Unity's objects, as far as Python must know them. The tree that they form is in `facade/UnityEngine`."""

from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.scene import Scene
from harness.dotnet.unity.script import Script

__all__ = ["GameObject", "Scene", "Script"]
