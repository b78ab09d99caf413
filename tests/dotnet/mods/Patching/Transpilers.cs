using Zdolab;
using Code = System.Collections.Generic.IEnumerable<HarmonyLib.CodeInstruction>;

/// Applies the one transpiler that its setting names.
[BepInPlugin("test.transpilers", "Transpilers", "1.0.0")]
public class Rewriter : BaseUnityPlugin
{
    static readonly CodeMatch Cap = new(OpCodes.Ldc_I4_S, (sbyte)10);
    static readonly MethodInfo Invoke = AccessTools.Method(typeof(ZRpc), "Invoke");
    static readonly CodeMatch Deserialize = new(OpCodes.Callvirt, AccessTools.Method(typeof(ZDO), "Deserialize"));
    static readonly List<string> Arrivals = [];
    static int messages, rounds;

    void Awake()
    {
        var transpiler = new HarmonyMethod(typeof(Rewriter), Config.Bind("Test", "Apply", "").Value);
        new Harmony("test.transpilers")
            .Patch(AccessTools.Method(transpiler.declaringType, transpiler.methodName), transpiler: transpiler);
    }

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code ChangeConstant(Code code) => code.Manipulator(each => each.LoadsConstant(10), each => each.operand = (sbyte)1);

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code ComputeConstant(Code code) => new CodeMatcher(code).MatchStartForward(Cap).Advance(1)
        .Insert(new(OpCodes.Ldarg_0), Transpilers.EmitDelegate((int cap, ZNet net) => net.IsServer() ? cap - 9 : cap))
            .Instructions();

    [HarmonyPatch(typeof(ZSteamSocket), "RegisterGlobalCallbacks")]
    static Code SlowDown(Code code) => code.Manipulator(each => each.Is(OpCodes.Ldc_I4, 153600), each => each.operand = 2000);

    [HarmonyPatch(typeof(ZDOMan), "SendZDOs")]
    static Code SwapCall(Code code) => code.MethodReplacer(Invoke, AccessTools.Method(typeof(Rewriter), nameof(CountAndSend)));

    [HarmonyPatch(typeof(ZDOMan), "SendZDOs")]
    static Code WidenWindow(Code code) => new CodeMatcher(code).MatchStartForward(new CodeMatch(OpCodes.Ldc_I4, 10240))
        .Repeat(matcher => matcher.SetOperandAndAdvance(40960)).Instructions();

    static void CountAndSend(ZRpc rpc, string method, object[] parameters)
    {
        messages += method == "ZDOData" ? 1 : 1000;
        rpc.Invoke(method, parameters);
    }

    [HarmonyPatch(typeof(ZDOMan), "Update")]
    static Code InsertCall(Code code) =>
        new CodeMatcher(code).SearchForward(each => each.operand is MethodInfo { Name: "SendZDOToPeers2" })
        .Insert(Transpilers.EmitDelegate(() => { rounds++; })).Instructions();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code CountInstructions(Code code) =>
        new CodeMatcher(code).MatchStartForward(Cap).Advance(-2).RemoveInstruction().Instructions();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code ReadLocal(Code code) => new CodeMatcher(code).MatchStartForward(Cap).Set(OpCodes.Ldloc_3, null).Instructions();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code Unbalance(Code code) =>
        new CodeMatcher(code).MatchStartForward(Cap).Insert(new CodeInstruction(OpCodes.Pop)).Instructions();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code MatchInPart(Code code) =>
        new CodeMatcher(ChangeConstant(code)).MatchStartForward(new CodeMatch(OpCodes.Ldstr)).Instructions();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code Throw(Code code) => throw new InvalidOperationException();

    [HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static Code MatchNothing(Code code) => code;

    [HarmonyPatch(typeof(ZDOMan), "RPC_ZDOData")]
    static Code WatchArrivals(Code code) => Watch(code, offset: 1, local: 13);

    [HarmonyPatch(typeof(ZDOMan), "RPC_ZDOData")]
    static Code WatchTooEarly(Code code) => Watch(code, offset: 0, local: 13);

    [HarmonyPatch(typeof(ZDOMan), "RPC_ZDOData")]
    static Code WatchAnUnknownLocal(Code code) => Watch(code, offset: 1, local: 14);

    static Code Watch(Code code, int offset, int local) => new CodeMatcher(code).MatchStartForward(Deserialize).Advance(offset)
        .Insert(new(OpCodes.Ldloc_S, 12), new(OpCodes.Ldloc_S, local), Transpilers.EmitDelegate(NoteArrival)).Instructions();

    static void NoteArrival(ZDO zdo, bool isNew)
    {
        if (zdo.GetString("text") is { Length: > 0 } text) Arrivals.Add($"{text} {isNew}");
    }

    class OwnZdo : ZDO;

    [HarmonyPatch(typeof(ZDOPool), "Get")]
    static Code SubclassZdos(Code code) =>
        code.Manipulator(each => each.opcode == OpCodes.Newobj, each => each.operand = AccessTools.Constructor(typeof(OwnZdo)));

    static string[] ZdoClasses() => [.. ZDOMan.instance.m_objectsByID.Values
        .Select(each => $"{each.GetType().Name} {each.GetString("text")}")];

    [HarmonyPatch(typeof(ZNet), "IsAllowed")]
    static Code NeedsAStandIn(Code code) => code;
}

#if ZDOLAB
[BepInPlugin("test.zfills", "Fills", "1.0.0")]
public class Fills : BaseUnityPlugin
{
    static float Knots() => ZNet.instance.MeasureKnots(4);

    [FillsGap("ZNet.MeasureKnots")]
    static float MeasureKnots(ZNet net, int sails) => net.IsServer() ? sails * 1.5f : 0;

    [FillsTranspiler(typeof(ZNet), "IsAllowed")]
    static class NobodyIsAllowed
    {
        static void Postfix(ref bool __result) => __result = false;
    }
}
#endif
