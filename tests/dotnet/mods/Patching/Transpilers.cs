using Zdolab;
using Code = System.Collections.Generic.IEnumerable<HarmonyLib.CodeInstruction>;

/// Applies the one transpiler that its setting names.
[BepInPlugin("test.transpilers", "Transpilers", "1.0.0")]
public class Rewriter : BaseUnityPlugin
{
    static readonly CodeMatch Cap = new(OpCodes.Ldc_I4_S, (sbyte)10);
    static readonly MethodInfo Invoke = AccessTools.Method(typeof(ZRpc), "Invoke");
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
