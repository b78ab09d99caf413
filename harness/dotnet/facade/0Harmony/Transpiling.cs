using System.Reflection.Emit;
using HarmonyLib;

namespace Zdolab.Patching;

/// Runs the transpilers on one method over its outline, and has the emulator run what they put at each step.
sealed class Transpiling(PatchTarget target, Outline outline)
{
    sealed class Methods : Dictionary<string, Transpiling>;

    readonly List<BoundPatch> applied = [];
    readonly HashSet<int> attached = [];
    Dictionary<int, (Snippet Snippet, List<ModPart> Authors)> edits = [];

    static string KeyOf(PatchTarget target) => $"{target.Title}/{target.Method.GetParameters().Length}";

    static Transpiling Begun(PatchTarget target) => Process.State<Methods>().GetValueOrDefault(KeyOf(target));

    public static bool IsApplied(BoundPatch transpiler) => Begun(transpiler.Target)?.applied.Contains(transpiler) == true;

    public static void Apply(BoundPatch transpiler)
    {
        var (target, method) = (transpiler.Target, Begun(transpiler.Target));
        if (method == null && transpiler.Kind == HarmonyPatchType.Transpiler && Outline.Of(target) is { } outline)
            Process.State<Methods>()[KeyOf(target)] = method = new(target, outline);
        if (transpiler.Kind == HarmonyPatchType.Transpiler && method?.TryWith([.. method.applied, transpiler]) == true)
            method.applied.Add(transpiler);
        else PluginParts.LeaveOut(transpiler);
    }

    public static void Withdraw(BoundPatch transpiler)
    {
        if (Begun(transpiler.Target) is { } method && method.applied.Remove(transpiler) && !method.TryWith(method.applied))
            Open.NoteGap($"taking one of the transpilers off {transpiler.Target.Title}");
    }

    /// As in Harmony, all of them run anew whenever one is added.
    bool TryWith(List<BoundPatch> transpilers)
    {
        var code = outline.Instructions();
        var found = new Dictionary<int, (Snippet Snippet, List<ModPart> Authors)>();
        foreach (var transpiler in Registry.InOrder(transpilers))
        {
            var before = outline.Replacements(code);
            code = Run(transpiler, code);
            if (code == null || outline.Replacements(code) is not { } after) return false;
            var changed = Enumerable.Range(0, after.Count).Where(step => !Outline.AreSame(before[step], after[step])).ToList();
            // One that changed nothing was looking for code that the outline lacks, unless the outline is the whole method.
            if (outline.IsWhole == changed.Count > 0) return false;
            if (outline.IsWhole) transpiler.Part.Run(() => { });
            foreach (var step in changed)
            {
                if (outline.SnippetFor(step, after[step], !target.Method.IsStatic) is not { } snippet) return false;
                found[step] = (snippet, [.. found.GetValueOrDefault(step).Authors ?? [], transpiler.Part]);
            }
        }
        edits = found;
        foreach (var step in found.Keys.Where(attached.Add)) Attach(step);
        return true;
    }

    void Attach(int step)
    {
        if (outline.FaceMakers.Contains(step))
            Process.Current.MakeFacesWith(((ConstructorInfo)outline.Steps[step].operand).DeclaringType,
                () => (RunStep(step, [null, Array.Empty<object>()]) as object[])?[0] as Remote);
        else
            Patcher.EditStep(edits[step].Authors[^1], target.Title, target.Method.GetParameters().Length, step, raw =>
                RunStep(step, raw));
    }

    /// Null if it threw or a search of its failed, as is likely where it needs code that we do not know.
    List<CodeInstruction> Run(BoundPatch transpiler, List<CodeInstruction> code)
    {
        object[] offered = [Outline.Copy(code), new DynamicMethod("Outline", null, []).GetILGenerator(), target.Method];
        var arguments =
            transpiler.Method.GetParameters().Select(each => offered.FirstOrDefault(each.ParameterType.IsInstanceOfType));
        CodeMatcher.HasMissed = false;
        try
        {
            var edited = Outline.Copy((IEnumerable<CodeInstruction>)Bridge.Invoke(transpiler.Method, null, [.. arguments]));
            return CodeMatcher.HasMissed ? null : edited;
        }
        catch (Exception) { return null; }
    }

    /// Is given the method's object and the stack. Gives a list of the one result, or null to leave the step as it was.
    object RunStep(int step, object[] raw)
    {
        if (!edits.TryGetValue(step, out var edit)) return null;
        object result = null;
        foreach (var part in edit.Authors[..^1]) part.Run(() => { });
        edit.Authors[^1].Run(() => result = edit.Snippet.Run((object[])raw[1], Values.To(raw[0], target.Named)));
        return new[] { result };
    }
}
