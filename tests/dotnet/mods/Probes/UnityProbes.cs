using System.Threading.Tasks;
using Object = UnityEngine.Object;
using Random = UnityEngine.Random;

[BepInPlugin("probe.statics", "Statics", "1.0")]
public class Statics : Probe
{
    static int awakes, worlds;
    static readonly object Held = new();

    /// Each process's `Held`. The list is .NET's own, so it outlives them all.
    static List<WeakReference> AllHeld()
    {
        if (AppContext.GetData(nameof(AllHeld)) == null) AppContext.SetData(nameof(AllHeld), new List<WeakReference>());
        return (List<WeakReference>)AppContext.GetData(nameof(AllHeld));
    }

    static int CountHeld()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        return AllHeld().Count(each => each.IsAlive);
    }

    void Awake()
    {
        AllHeld().Add(new WeakReference(Held));
        Say("awakes", ++awakes);
        Say("random", Random.Range(0, 1_000_000), "text".GetHashCode());
        PatchSelf();
    }

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void Count() => Say("worlds", ++worlds);
}

[BepInPlugin("probe.lifecycle", "Lifecycle", "1.0")]
public class Lifecycle : Probe
{
    readonly List<string> order = [];
    int updates, fixedUpdates, ticks;

    void Awake()
    {
        order.Add("Awake");
        InvokeRepeating(nameof(Tick), 0.5f, 1);
        Invoke(nameof(Report), 10);
        StopCoroutine(StartCoroutine(Never()));
        StartCoroutine(Outer());
        Delayed();
    }

    void OnEnable() => order.Add("OnEnable");
    void Start() => order.Add("Start");
    void FixedUpdate() => fixedUpdates++;
    void OnDestroy() => Say("destroyed", this != null);
    void Report() => Say("counts", updates, fixedUpdates, ticks);

    void Update()
    {
        if (updates++ == 0) Say("order", [.. order, "Update"]);
    }

    void Tick()
    {
        if (++ticks == 3) CancelInvoke(nameof(Tick));
    }

    IEnumerator Never()
    {
        yield return null;
        Say("never");
    }

    IEnumerator Outer()
    {
        var start = Time.time;
        yield return Wait(1);
        yield return StartCoroutine(Wait(2));
        yield return new WaitForSecondsRealtime(1);
        Say("coroutine", Math.Round(Time.time - start, 1));
    }

    static IEnumerator Wait(float seconds)
    {
        yield return new WaitForSeconds(seconds);
    }

    async void Delayed()
    {
        await Task.Delay(5000);
        await Task.Yield();
        Say("await", Math.Round(Time.time, 1));
    }
}

[BepInPlugin("probe.maths", "Maths", "1.0")]
public class Maths : Probe
{
    void Awake()
    {
        Say("round", Mathf.RoundToInt(2.5f), Mathf.CeilToInt(-1.5f), Mathf.Repeat(-1, 4), Mathf.DeltaAngle(350, 10), Mathf.Max(float.NaN, 1));
        Say("vector", Vector3.Distance(new(1, 2, 2), Vector3.zero), Vector3.Cross(Vector3.right, Vector3.up), Utils.DistanceXZ(new(3, 9, 4), Vector3.zero));
        Say("turn", Quaternion.Euler(0, 90, 0) * Vector3.forward == Vector3.right, Quaternion.Euler(20, 200, 40).eulerAngles.ToString("F1"));
        Say("hash", "fire_pit".GetStableHashCode(), ZoneSystem.GetZone(new(31.875f, 0, -32.13f)));
        var draws = Enumerable.Range(0, 300).Select(_ => Random.Range(2, 5)).ToList();
        Say("range", draws.Min(), draws.Max());
    }
}

[BepInPlugin("probe.components", "Components", "1.0")]
public class Components : PlayerProbe
{
    class Tag : MonoBehaviour
    {
        void Awake() => Say("tag", name, transform.position, GetComponent<ZNetView>().GetZDO().GetFloat("fuel"));
        void OnDestroy() => Say("untag");
    }

    protected override IEnumerator Run()
    {
        var prefab = ZNetScene.instance.GetPrefab("hearth");
        prefab.GetComponent<Fireplace>().m_startFuel = 7;
        prefab.AddComponent<Tag>();
        var made = Object.Instantiate(prefab, new Vector3(1001, 0, 1002), Quaternion.Euler(0, 90, 0));
        var fire = made.GetComponent<Fireplace>();
        Say("found", FindObjectsOfType<Tag>().Length, Physics.OverlapSphere(made.transform.position, 1).Single().GetComponent<Fireplace>() == fire);
        yield return new WaitForSeconds(3);
        ZNetScene.instance.Destroy(made);
        Say("null", fire == null, made.GetComponent<ZNetView>().IsValid(), made.transform.position);
        yield return null;
        Say("null", fire == null, (bool)fire, fire is null);
        Attempt("use", () => fire.GetComponent<ZNetView>());
    }
}
