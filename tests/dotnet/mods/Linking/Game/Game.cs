// Stands for the game's own assembly, with members and types that the facade lacks. None of it ever runs.
using System.Collections.Generic;
using UnityEngine;

public class Fireplace : MonoBehaviour
{
    public float m_secPerFuel;
    public float m_smokeHeight;
    public List<string> m_chimneys;
    float m_secret;

    public Weather Forecast(int days, out float chance) => throw null;
    public T Pick<T>(List<T> choices) => throw null;
    void Awake() => throw null;
    void Smoulder() => throw null;
}

public class ZDO
{
    // The facade's has a default value as well.
    public float GetFloat(string name) => throw null;
}

public class ZNetView : MonoBehaviour
{
    public ZDO GetZDO() => throw null;
}

public class Hud : MonoBehaviour
{
    public static Hud instance => throw null;
    public GameObject m_banner;
}

public class Weather : ScriptableObject
{
    public enum Kind { Dry, Wet }

    public static Weather instance;
    public Kind m_now;
    public Weather m_yesterday;
    public event System.Action OnChange;

    public Weather() { }
    public Weather(string title) { }

    public virtual void Change() { }
}
