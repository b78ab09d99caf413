// Stands for the game's own assembly, with members and types that the facade lacks.
public class Fireplace : UnityEngine.MonoBehaviour
{
    public float m_secPerFuel;
    public float m_smokeHeight;

    public Weather Forecast(int days) => null;
}

public class Weather
{
    public enum Kind { Dry, Wet }

    public Kind Now;
}
