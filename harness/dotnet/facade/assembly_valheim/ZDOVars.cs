/// The keys that mods are known to name. Naming another is a gap.
public static partial class ZDOVars
{
    public static readonly int
        s_ammo = Key("ammo"), s_ammoType = Key("ammoType"), s_attachJointHash = Key("attachJoint"), s_author = Key("author"),
        s_bakeTimer = Key("bakeTimer"), s_baseValue = Key("baseValue"), s_beardItem = Key("BeardItem"),
        s_chestItem = Key("ChestItem"), s_content = Key("Content"), s_crafterID = Key("crafterID"),
        s_crafterName = Key("crafterName"), s_creator = Key("creator"), s_creatorName = Key("creatorName"),
        s_data = Key("data"), s_dataCount = Key("dataCount"), s_dead = Key("dead"), s_debugFly = Key("DebugFly"),
        s_drops = Key("drops"), s_durability = Key("durability"), s_eitr = Key("eitr"), s_emote = Key("emote"),
        s_emoteID = Key("emoteID"), s_enabled = Key("enabled"), s_eventCreature = Key("EventCreature"),
        s_follow = Key("follow"), s_fuel = Key("fuel"), s_growStart = Key("GrowStart"), s_hairColor = Key("HairColor"),
        s_hairItem = Key("HairItem"), s_health = Key("health"), s_helmetItem = Key("HelmetItem"), s_hue = Key("Hue"),
        s_inBed = Key("inBed"), s_inUse = Key("InUse"), s_item = Key("item"), s_items = Key("items"),
        s_lastTime = Key("lastTime"), s_leftBackItem = Key("LeftBackItem"), s_leftItem = Key("LeftItem"),
        s_leftItemVariant = Key("LeftItemVariant"), s_legItem = Key("LegItem"), s_level = Key("level"),
        s_location = Key("location"), s_lovePoints = Key("lovePoints"), s_maxHealth = Key("max_health"),
        s_modelIndex = Key("ModelIndex"), s_owner = Key("owner"), s_ownerName = Key("ownerName"), s_patrol = Key("patrol"),
        s_patrolPoint = Key("patrolPoint"), s_permitted = Key("permitted"), s_picked = Key("picked"),
        s_pickedTime = Key("picked_time"), s_pickedUp = Key("pickedUp"), s_piece = Key("piece"),
        s_plantTime = Key("plantTime"), s_playerID = Key("playerID"), s_playerName = Key("playerName"),
        s_pregnant = Key("pregnant"), s_product = Key("product"), s_pvp = Key("pvp"), s_quality = Key("quality"),
        s_queued = Key("queued"), s_relPosHash = Key("relPos"), s_relRotHash = Key("relRot"),
        s_rightBackItem = Key("RightBackItem"), s_rightItem = Key("RightItem"), s_saturation = Key("Saturation"),
        s_scaleHash = Key("scale"), s_scaleScalarHash = Key("scaleScalar"), s_seed = Key("seed"),
        s_shoulderItem = Key("ShoulderItem"), s_shoulderItemVariant = Key("ShoulderItemVariant"),
        s_skinColor = Key("SkinColor"), s_spawnAmount = Key("SpawnAmount"), s_spawnOre = Key("SpawnOre"),
        s_spawnPoint = Key("spawnpoint"), s_spawnTime = Key("spawntime"), s_stack = Key("stack"), s_stamina = Key("stamina"),
        s_startTime = Key("StartTime"), s_state = Key("state"), s_tag = Key("tag"), s_tagauthor = Key("tagauthor"),
        s_tamed = Key("tamed"), s_tamedName = Key("TamedName"), s_tamedNameAuthor = Key("TamedNameAuthor"),
        s_tameLastFeeding = Key("TameLastFeeding"), s_tameTimeLeft = Key("TameTimeLeft"), s_TCData = Key("TCData"),
        s_text = Key("text"), s_user = Key("user"), s_utilityItem = Key("UtilityItem"), s_value = Key("Value"),
        s_variant = Key("variant"), s_velHash = Key("vel"), s_worldLevel = Key("worldLevel");

    static int Key(string name) => name.GetStableHashCode();
}
