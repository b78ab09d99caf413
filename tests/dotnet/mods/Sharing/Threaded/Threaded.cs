using System.Runtime.CompilerServices;
using BepInEx;

[BepInPlugin("test.threaded", "Threaded", "1.0.0")]
public class Threaded : BaseUnityPlugin
{
    static class Elsewhere
    {
        public static int Count = 10;
    }

    static class Named
    {
        public static int Count = 20;
    }

    static object ByName() => Errands.ByName(typeof(Named), "Count");

    static int Count() => Errands.Run(() => ++Elsewhere.Count);

    static int Identity() => RuntimeHelpers.GetHashCode(typeof(Threaded));
}
