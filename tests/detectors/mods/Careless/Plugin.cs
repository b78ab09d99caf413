using System.Linq;
using BepInEx;
using HarmonyLib;
using Jotunn.Managers;
using UnityEngine;

[BepInPlugin("test.careless", "Careless", "1.0.0")]
[BepInDependency(Jotunn.Main.ModGuid)]
public class Plugin : BaseUnityPlugin
{
    void Awake()
    {
        Harmony.CreateAndPatchAll(typeof(Plugin));
        new Terminal.ConsoleCommand("link", "", args => Find<Fireplace>().Set("chest", Find<Container>().m_uid));
        new Terminal.ConsoleCommand("follow", "", args => ZNetScene.instance.FindInstance(Find<Fireplace>().GetZDOID("chest")));
        new Terminal.ConsoleCommand("tick", "", args => FindObjectsOfType<Container>().First().gameObject.AddComponent<Ticker>());
        new Terminal.ConsoleCommand("doze", "", args => FindObjectsOfType<Container>().First().gameObject.AddComponent<Sleeper>());
        new Terminal.ConsoleCommand("ask", "", args => ZRoutedRpc.instance.InvokeRoutedRPC("Careless_Key"));
    }

    static ZDO Find<T>() where T : Component => FindObjectsOfType<T>().First().GetComponent<ZNetView>().GetZDO();

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void Listen() => ZRoutedRpc.instance.Register("Careless_Key", sender =>
    {
        if (SynchronizationManager.Instance.PlayerIsAdmin)
        {
            ZoneSystem.instance.SetGlobalKey("careless");
        }
    });
}

public class Ticker : MonoBehaviour
{
    void Awake() => InvokeRepeating(nameof(Tick), 1, 1);

    void Tick() => GetComponent<ZNetView>().IsOwner();
}

public class Sleeper : MonoBehaviour
{
    System.Collections.IEnumerator Start()
    {
        while (true) yield return new WaitForSecondsRealtime(5);
    }
}
