"""F13: a day length that is synced but not applied gives each peer its own time of day."""

from zdolab.game import Call, EnvMan
from zdolab.mods import ConfigSync, Mod, postfix


class DayLength(Mod):
    """Sets the day's length as the world loads, which is before the server's value arrives."""

    name = "DayLength"
    variant = "buggy"

    def awake(self) -> None:
        self.seconds = self.config.bind("Time", "DaySeconds", 1800.0, "One day.", range=(600.0, 7200.0))
        ConfigSync(self, required=True).add_config_entry(self.seconds)

    @postfix(EnvMan.awake)
    def set_length(self, call: Call) -> None:
        call.instance.day_length_sec = self.seconds.value


class DayLengthFixed(DayLength):
    """Sets it again whenever the value changes."""

    variant = "fixed"

    def awake(self) -> None:
        super().awake()
        self.seconds.changed.append(lambda entry: self.follow_setting())

    def follow_setting(self) -> None:
        if self.game.in_world:
            self.game.env_man.day_length_sec = self.seconds.value
