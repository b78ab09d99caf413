"""Mods that no run survives."""

import itertools
import os
import time

from zdolab.game import Player
from zdolab.mods import Mod, postfix, verb


class Spinner(Mod):
    @postfix(Player.on_spawned)
    def spin(self, call):
        while True:
            try:
                sum(range(1000))
            except Exception:
                continue


class EarlySpinner(Mod):
    def awake(self):
        while True:
            pass


class Chatterbox(Mod):
    @postfix(Player.on_spawned)
    def chatter(self, call):
        while True:
            self.mark("chatter")


class Quitter(Mod):
    @postfix(Player.on_spawned)
    def quit(self, call):
        os._exit(7)


class Sleeper(Mod):
    @postfix(Player.on_spawned)
    def sleep(self, call):
        time.sleep(600)


class Moody(Mod):
    """Keeps state where no peer could, so that no two runs are alike."""

    calls = itertools.count()

    def start(self):
        raise ValueError(next(self.calls))


class Fidget(Mod):
    """Takes every object in sight, once a second, for ever."""

    def on_world_start(self):
        self.invoke_repeating(self.grab, 1, 1)

    def grab(self):
        if self.game.in_world:
            for view in self.game.znet_scene.instances.values():
                if view.prefab.name == "wood_floor":
                    view.claim_ownership()


class Patient(Mod):
    @verb
    def wait_for_ever(self):
        print("waiting")
        yield lambda: False
