"""EnvMan, beds and ships."""

from harness.dotnet.faces import ASSIGN, declare, extend
from peers.game import Bed, EnvMan, Game, Ship
from peers.game.components.ship import ShipControlls


def _ships(game: Game) -> list[Ship]:
    return list(game.znet_scene.components(Ship)) if game.in_world else []


def _local_ship(game: Game) -> Ship | None:
    return next((each for each in _ships(game) if game.player in each.players_aboard()), None)


sky = declare("class EnvMan : MonoBehaviour", EnvMan)
sky.static.property("EnvMan instance", lambda game: vars(game).get("env_man"))
sky.static.method("bool IsNight()", lambda game: game.env_man.is_night(), point=EnvMan.is_night)
sky.static.method("bool IsDay()", lambda game: not game.env_man.is_night())
sky.static.method("bool IsDaylight()", lambda game: not game.env_man.is_night())
sky.static.method("bool IsAfternoon()", lambda game: game.env_man.is_afternoon(), point=EnvMan.is_afternoon)
sky.static.method("bool CanSleep()", lambda game: game.env_man.can_sleep(), point=EnvMan.can_sleep)
sky.field("long m_dayLengthSec", lambda sky: sky.day_length_sec, ASSIGN)
sky.field("float m_smoothDayFraction", lambda sky: sky.get_day_fraction())
sky.field("double m_totalSeconds", lambda sky: sky.game.znet.get_time_seconds())
sky.method("void Awake()", EnvMan.awake)
sky.method("int GetDay()", EnvMan.get_day)
sky.method("int GetDay(double time)", lambda sky, seconds: int(seconds / sky.day_length_sec))
sky.method("int GetCurrentDay()", EnvMan.get_current_day)
sky.method("float GetDayFraction()", EnvMan.get_day_fraction)
sky.method("bool IsTimeSkipping()", EnvMan.is_time_skipping)
sky.method("void SkipToMorning()", EnvMan.skip_to_morning)

# The game has these on Game. They were released on EnvMan too.
game = extend("Game", Game)
sky.method("bool EverybodyIsTryingToSleep()", EnvMan.everybody_is_trying_to_sleep, invented=True)
sky.method("void UpdateSleeping()", EnvMan.update_sleeping, invented=True)
sky.method("void SleepStart(long sender)", EnvMan.sleep_start, invented=True)
sky.method("void SleepStop(long sender)", EnvMan.sleep_stop, invented=True)
game.field("bool m_sleeping", lambda game: game.env_man.sleeping)
for _text, _point in (
    ("bool EverybodyIsTryingToSleep()", EnvMan.everybody_is_trying_to_sleep),
    ("void UpdateSleeping()", EnvMan.update_sleeping),
    ("void SleepStart(long sender)", EnvMan.sleep_start),
    ("void SleepStop(long sender)", EnvMan.sleep_stop),
):
    game.hook(_text, _point, instance=lambda sky: sky.game)

bed = declare("class Bed : MonoBehaviour", Bed)
bed.field("ZNetView m_nview", lambda bed: bed.nview)
bed.method("bool Interact(Humanoid human, bool repeat, bool alt)", Bed.interact)
bed.method(
    "bool Interact(Player user, bool hold, bool alt)", lambda bed, *rest: bed.interact(*rest), invented=True
)

ship = declare("class Ship : MonoBehaviour", Ship)
ship.static.method("Ship GetLocalShip()", _local_ship)
ship.field("ZNetView m_nview", lambda ship: ship.nview)
ship.field("List<Player> m_players", Ship.players_aboard)
ship.method("void Awake()", Ship.awake)
ship.method("void Start()", Ship.start)
ship.method("void OnEnable()", Ship.on_enable)
ship.method("void OnDisable()", Ship.on_destroy)
ship.method("void UpdateOwner()", Ship.update_owner)
ship.method("bool IsOwner()", lambda ship: ship.nview.is_owner())
ship.method("bool HasPlayerOnboard()", lambda ship: bool(ship.players_aboard()))
ship.method("bool IsPlayerInBoat(long playerID)", Ship.is_player_in_boat)
ship.method("bool IsPlayerInBoat(Player player)", lambda ship, player: player in ship.players_aboard())
ship.method(
    "bool IsPlayerInBoat(ZDOID zdoid)",
    lambda ship, uid: any(each.zdo.uid == uid for each in ship.players_aboard()),
)
ship.field("ShipControlls m_shipControlls", lambda ship: ship.controls)
ship.field("float m_deckRadius", lambda ship: ship.deck_radius, ASSIGN, invented=True)
ship.method("bool Interact(Player user, bool hold, bool alt)", Ship.interact, invented=True)
ship.method("void OnUseStop(Player user)", Ship.on_use_stop, invented=True)
ship.method("void RPC_RequestControl(long sender, long playerID)", Ship.rpc_request_control, invented=True)
ship.method("void RPC_ReleaseControl(long sender, long playerID)", Ship.rpc_release_control, invented=True)
ship.method("void RPC_RequestRespons(long sender, bool granted)", Ship.rpc_request_respons, invented=True)

# Python's Ship is the helm too.
helm = declare("class ShipControlls : MonoBehaviour", ShipControlls)
helm.field("Ship m_ship", lambda helm: helm.ship)
helm.field("ZNetView m_nview", lambda helm: helm.nview)
helm.method("long GetUser()", lambda helm: helm.ship.get_user())
helm.method("bool HaveValidUser()", lambda helm: helm.ship.have_valid_user())
for _text, _helm_point in (
    ("bool Interact(Humanoid character, bool repeat, bool alt)", Ship.interact),
    ("void OnUseStop(Player player)", Ship.on_use_stop),
    ("void RPC_RequestControl(long sender, long playerID)", Ship.rpc_request_control),
    ("void RPC_ReleaseControl(long sender, long playerID)", Ship.rpc_release_control),
    ("void RPC_RequestRespons(long sender, bool granted)", Ship.rpc_request_respons),
):
    helm.hook(_text, _helm_point, instance=lambda ship: ship.controls)
