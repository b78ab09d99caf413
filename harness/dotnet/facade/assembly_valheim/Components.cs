using UnityEngine;
using Zdolab;

public partial class Character
{
    [Inert] public void Message(MessageHud.MessageType type, string msg, int amount = 0, Sprite icon = null) { }
}

public partial class Player
{
    public static Player GetPlayer(long playerID) => GetAllPlayers().Find(each => each.GetPlayerID() == playerID);
    public static bool IsPlayerInRange(Vector3 point, float range) => GetClosestPlayer(point, range) is not null;
    public static void GetPlayersInRange(Vector3 point, float range, List<Player> players) => players.AddRange(GetAllPlayers().Where(each => each.DistanceTo(point) < range));
    public static Player GetClosestPlayer(Vector3 point, float maxRange) => GetAllPlayers().Where(each => each.DistanceTo(point) < maxRange).MinBy(each => each.DistanceTo(point));

    float DistanceTo(Vector3 point) => Vector3.Distance(transform.position, point);
}

/// There is no weather: it is always clear and dry.
[Inert]
public class EnvSetup
{
    public string m_name = "Clear";
    public bool m_alwaysDark, m_isWet, m_isCold, m_isFreezing;
}

public partial class EnvMan
{
    [Inert] public EnvSetup GetCurrentEnvironment() => new();
}
