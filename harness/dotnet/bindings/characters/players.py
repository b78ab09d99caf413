"""Player, its skills, and its profile."""

from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, View, declare, extend
from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.scene import Scene
from peers.game import Game, Player, PlayerProfile, Skills, Vector3, ZNetView
from peers.game.characters.players import Players
from peers.game.characters.skills import Skill, SkillDef

_NOWHERE = Vector3(0, 0, 0)


def _view_of(go: GameObject | None) -> ZNetView | None:
    return go.view if go else None


def _by_id(game: Game, player_id: int) -> Player | None:
    everyone = game.all_players.get_all_players()
    return next((each for each in everyone if each.get_player_id() == player_id), None)


def _message_all(game: Game, point: Vector3, metres: float, place: int, text: str) -> None:
    for each in game.all_players.get_players_in_range(point, metres):
        each.message(place, text)


player = declare("class Player : Humanoid", Player)
player.static.field("Player m_localPlayer", lambda game: game.player)
player.static.field(
    "List<string> m_addUniqueKeyQueue", lambda game: game.all_players.unique_key_queue, ASSIGN
)
player.static.field("List<Player> s_players", lambda game: game.all_players.get_all_players())
player.static.method(
    "List<Player> GetAllPlayers()",
    lambda game: game.all_players.get_all_players(),
    point=Players.get_all_players,
)
player.static.method("Player GetPlayer(long playerID)", _by_id)
player.static.method(
    "Player GetClosestPlayer(Vector3 point, float maxRange)",
    lambda game, point, metres: game.all_players.get_closest_player(point, metres),
    point=Players.get_closest_player,
)
player.static.method(
    "bool IsPlayerInRange(Vector3 point, float range)",
    lambda game, point, metres: game.all_players.is_player_in_range(point, metres),
    point=Players.is_player_in_range,
)
player.static.method(
    "void GetPlayersInRange(Vector3 point, float range, List<Player> players)",
    lambda game, point, metres: game.all_players.get_players_in_range(point, metres),
    fills="players",
)
player.static.method(
    "void MessageAllInRange(Vector3 point, float range, MessageHud.MessageType type, string msg,"
    " Sprite icon = null)",
    _message_all,
    harmless="icon",
)
player.field("Dictionary<string, string> m_customData", lambda player: player.custom_data, ASSIGN)
player.field("HashSet<string> m_uniques", lambda player: player.uniques, ASSIGN)
player.field("Skills m_skills", lambda player: player.skills)
player.field("bool m_teleporting", lambda player: player.teleporting)
player.field("bool m_godMode", lambda player: player.god_mode, ASSIGN)
player.field("bool m_ghostMode", lambda player: player.ghost_mode, ASSIGN)
player.field("bool m_pvp", lambda player: player.pvp, ASSIGN)
player.field("float m_hardDeathCooldown", lambda player: player.hard_death_cooldown, ASSIGN)
player.field("float m_timeSinceDeath", lambda player: player.time_since_death, ASSIGN)
player.field("string m_guardianPower", lambda player: player.guardian_power, ASSIGN)
player.method("long GetPlayerID()", Player.get_player_id)
player.method("string GetPlayerName()", Player.get_player_name)
player.method("void SetPlayerID(long playerID, string name)", Player.set_player_id)
player.method("void SetLocalPlayer()", Player.set_local_player)
player.method("override void Awake()", Player.awake)
player.method("void Start()", Player.start)
player.method("void FixedUpdate()", Player.fixed_update)
player.method("void UpdateFood(float dt, bool forceUpdate)", Player.update_food)
player.field("float m_lastHoverInteractTime", lambda player: player.last_hover_interact_time, ASSIGN)
player.method(
    "void Interact(GameObject go, bool hold, bool alt)",
    lambda player, go, hold, alt: player.interact_with(_view_of(go), hold, alt),
    point=Player.interact_with,
    views={"go": View(lambda view: state(Scene).object_of(view), _view_of)},
)
player.method("void Update()", Player.update)
player.method("override void OnDestroy()", Player.on_destroy)
player.method("void OnSpawned(bool spawnValkyrie)", Player.on_spawned, harmless="spawnValkyrie")
player.method("void Save(ZPackage pkg)", Player.save_to)
player.field("bool m_isLoading", lambda player: player.is_loading, ASSIGN)
player.method("void Load(ZPackage pkg)", Player.load_from)
player.method(
    "bool TeleportTo(Vector3 pos, Quaternion rot, bool distantTeleport)",
    Player.teleport_to,
    takes="pos, distantTeleport",
    harmless="rot",
)
player.method("bool HaveUniqueKey(string name)", Player.have_unique_key)
player.method("void AddUniqueKey(string name)", Player.add_unique_key)
player.method("bool RemoveUniqueKey(string name)", Player.remove_unique_key)
player.method("List<string> GetUniqueKeys()", lambda player: player.uniques)
player.method("Skills GetSkills()", lambda player: player.skills)
player.method("void RaiseSkill(Skills.SkillType skill, float value = 1f)", Player.raise_skill)
player.method(
    "float GetSkillLevel(Skills.SkillType skillType)",
    lambda player, skill: player.skills.get_skill_level(skill),
)
player.method(
    "float GetSkillFactor(Skills.SkillType skill)",
    lambda player, skill: player.skills.get_skill_factor(skill),
)
player.method("string GetGuardianPowerName()", lambda player: player.guardian_power)
player.method(
    "void SetGuardianPower(string name)", lambda player, name: setattr(player, "guardian_power", name)
)
player.method("override bool IsPVPEnabled()", Player.is_pvp_enabled)
player.method("bool CanSwitchPVP()", Player.can_switch_pvp)
player.method("void EquipInventoryItems()", Player.equip_inventory_items)
player.method("void SetPVP(bool enabled)", Player.set_pvp)
player.method("override bool InGodMode()", Player.in_god_mode)
player.method("override bool InGhostMode()", Player.in_ghost_mode)
player.method("void SetGodMode(bool godMode)", Player.set_god_mode)
player.method("void SetGhostMode(bool ghostmode)", Player.set_ghost_mode)
player.method(
    "override void Message(MessageHud.MessageType type, string msg, int amount = 0, Sprite icon = null)",
    Player.message,
    harmless="icon",
)
player.method("void RPC_Message(long sender, int type, string msg, int amount)", Player.rpc_message)
player.method("override void OnDamaged(HitData hit)", Player.on_damaged)
player.method("bool HardDeath()", Player.hard_death)
player.method("override void OnDeath()", Player.on_death)
player.method("void RPC_OnDeath(long sender)", Player.rpc_on_death)

skill = declare("class Skills.Skill : Remote", Skill)
skill.field("float m_level", lambda skill: skill.level, ASSIGN)
skill.field("float m_accumulator", lambda skill: skill.accumulator, ASSIGN)
skill.field("SkillDef m_info", lambda skill: skill.info)
skill.method("float GetNextLevelRequirement()", Skill.get_next_level_requirement)

definition = declare("class Skills.SkillDef : Remote", SkillDef)
definition.field("SkillType m_skill", lambda definition: definition.skill)
definition.field("float m_increseStep", lambda definition: definition.increase_step, ASSIGN)

skills = declare("class Skills : MonoBehaviour", Skills)
skills.field("Player m_player", lambda skills: skills.nview.get_component(Player))
skills.field("Dictionary<SkillType, Skill> m_skillData", lambda skills: skills.skill_data, ASSIGN)
skills.field("float m_DeathLowerFactor", lambda skills: skills.death_lower_factor, ASSIGN)
skills.method("void Awake()", Skills.awake)
skills.method("Skill GetSkill(SkillType skillType)", Skills.get_skill)
skills.method("List<Skill> GetSkillList()", lambda skills: list(skills.skill_data.values()))
skills.method("float GetSkillLevel(SkillType skillType)", Skills.get_skill_level)
skills.method("float GetSkillFactor(SkillType skillType)", Skills.get_skill_factor)
skills.method("void RaiseSkill(SkillType skillType, float factor = 1f)", Skills.raise_skill)
skills.method(
    "void CheatRaiseSkill(string name, float value, bool showMessage = true)",
    Skills.cheat_raise_skill,
    harmless="showMessage",
)
skills.method(
    "void ResetSkill(SkillType skillType)", lambda skills, kind: skills.skill_data.pop(kind, 0) and None
)
skills.method("void OnDeath()", Skills.on_death)
skills.method("void LowerAllSkills(float factor)", Skills.lower_all_skills)
skills.method("void Clear()", Skills.clear)
skills.method("void Save(ZPackage pkg)", Skills.save)
skills.method("void Load(ZPackage pkg)", Skills.load)

profile = declare("class PlayerProfile : Remote", PlayerProfile)
profile.field("long m_playerID", lambda profile: profile.saved.player_id)
profile.field("string m_playerName", lambda profile: profile.game.name)
profile.field("string m_filename", lambda profile: profile.game.name.lower())
profile.field("byte[] m_playerData", lambda profile: profile.player_data, ASSIGN)
profile.field("bool m_usedCheats", lambda profile: profile.saved.used_cheats, ASSIGN)
profile.field(
    "Dictionary<string, float> m_knownCommands", lambda profile: profile.saved.known_commands, ASSIGN
)
profile.field(
    "Dictionary<string, float> m_knownWorlds",
    lambda profile: dict.fromkeys(profile.saved.worlds.values(), 0.0),
)
profile.property("internal long[] WorldIds", lambda profile: list(profile.saved.worlds))
profile.method(
    "internal float Stat(PlayerStatType stat)", lambda profile, stat: profile.saved.stats.get(stat, 0.0)
)
profile.method("void IncrementStat(PlayerStatType stat, float amount = 1f)", PlayerProfile.increment_stat)
profile.method("long GetPlayerID()", lambda profile: profile.saved.player_id)
profile.method("string GetName()", lambda profile: profile.game.name)
profile.method("string GetFilename()", lambda profile: profile.game.name.lower())
profile.method("void SavePlayerData(Player player)", PlayerProfile.save_player_data)
profile.method("void LoadPlayerData(Player player)", PlayerProfile.load_player_data)
profile.method("void SetLogoutPoint(Vector3 point)", PlayerProfile.set_logout_point)
profile.method("bool HaveLogoutPoint()", lambda profile: profile.saved.position is not None)
profile.method("Vector3 GetLogoutPoint()", lambda profile: profile.saved.position or _NOWHERE)
profile.method("void ClearLoguoutPoint()", lambda profile: setattr(profile.saved, "position", None))
profile.method("void SetDeathPoint(Vector3 point)", PlayerProfile.set_death_point)
profile.method("bool HaveDeathPoint()", lambda profile: profile.saved.death_point is not None)
profile.method("Vector3 GetDeathPoint()", lambda profile: profile.saved.death_point or _NOWHERE)
profile.method("void SetCustomSpawnPoint(Vector3 point)", PlayerProfile.set_custom_spawn_point)
profile.method("bool HaveCustomSpawnPoint()", lambda profile: profile.saved.spawn_point is not None)
profile.method("Vector3 GetCustomSpawnPoint()", lambda profile: profile.saved.spawn_point or _NOWHERE)
profile.method("void ClearCustomSpawnPoint()", lambda profile: setattr(profile.saved, "spawn_point", None))

game = extend("Game", Game)
game.field("PlayerProfile m_playerProfile", Game.get_player_profile)
game.field("bool m_firstSpawn", lambda game: game.first_spawn, ASSIGN)
game.field("bool m_respawnAfterDeath", lambda game: game.respawn_after_death, ASSIGN)
game.hook("bool FindSpawnPoint(out Vector3 point, out bool usedLogoutPoint, float dt)", Game.find_spawn_point)
game.method("PlayerProfile GetPlayerProfile()", Game.get_player_profile)
game.method("void SavePlayerProfile(bool setLogoutPoint)", Game.save_player_profile)
game.method("void RequestRespawn(float delay, bool afterDeath = false)", Game.request_respawn)
