using System.Reflection;

/// A library that names the same missing types as the mod beside it.
public static class Almanac
{
    public static string Home => Assembly.GetExecutingAssembly().GetName().Name;

    public static bool IsWet(Weather weather) => weather.m_now != Weather.Kind.Dry;
}
