using System.Globalization;
using System.Reflection.Emit;
using HarmonyLib;

namespace Zdolab.Patching;

/// The instructions that we know of one of the game's methods, with marks for the unknown code between them.
/// `outlines.py` has the text.
sealed class Outline
{
    /// Enough that a transpiler which counts instructions from a known one lands on a mark, and not on the next known one.
    const int MarksBetweenSteps = 32;

    static readonly Dictionary<string, OpCode> Opcodes = typeof(OpCodes).GetFields()
        .Select(each => (OpCode)each.GetValue(null)).ToDictionary(each => each.Name);

    sealed record UnknownCode(int Number);

    readonly List<CodeInstruction> code = [];

    /// The known instructions, in order.
    public List<CodeInstruction> Steps { get; } = [];
    /// For each step that stays, with code only after it: the locals which that code may read.
    public Dictionary<int, int[]> LocalsAfter { get; } = [];
    /// The steps that make the C# side of one of the emulator's objects.
    public HashSet<int> FaceMakers { get; } = [];
    /// Whether the method is its one step and nothing else.
    public bool IsWhole => code.Count == 2;

    /// Null if there is none, or if it names a member that we lack.
    public static Outline Of(PatchTarget target)
    {
        if (Patcher.OutlineOf(target.Title, target.Method.GetParameters().Length) is not { } lines) return null;
        var outline = new Outline();
        foreach (var line in lines)
        {
            if (line == "...") outline.code.AddRange(Enumerable.Range(outline.code.Count, MarksBetweenSteps).Select(Mark));
            else if (line == "*") outline.FaceMakers.Add(outline.Steps.Count - 1);
            else if (line[0] == '+') outline.LocalsAfter[outline.Steps.Count - 1] = [.. line.Split(' ')[1..].Select(int.Parse)];
            else outline.code.Add(Read(line.TrimStart('=', ' ')));
            if (char.IsLetter(line[0])) outline.Steps.Add(outline.code[^1]);
        }
        outline.code.Add(new(OpCodes.Ret));
        return outline.Steps.Any(each => Snippet.IsLacking(each.operand)) ? null : outline;
    }

    static CodeInstruction Mark(int number) => new(OpCodes.Break, new UnknownCode(number));

    static IEnumerable<CodeInstruction> KnownRun(IEnumerable<CodeInstruction> instructions) =>
        instructions.TakeWhile(each => each.operand is not UnknownCode && each.opcode != OpCodes.Ret);

    static Type TypeNamed(string name) => Process.FindType(name) ?? Process.FindType(name.Replace('.', '+'));

    static CodeInstruction Read(string line)
    {
        var words = line.Split(' ');
        var (opcode, text) = (Opcodes[words[0]], words[^1]);
        Type Owner() => TypeNamed(text[..text.LastIndexOf('.')]);
        var member = text[(text.LastIndexOf('.') + 1)..];
        return new(opcode, opcode.OperandType switch
        {
            OperandType.InlineMethod when opcode == OpCodes.Newobj => AccessTools.Constructor(TypeNamed(text)),
            OperandType.InlineMethod => AccessTools.Method(Owner(), member),
            OperandType.InlineField => AccessTools.Field(Owner(), member),
            OperandType.ShortInlineI => sbyte.Parse(text, CultureInfo.InvariantCulture),
            OperandType.InlineI => int.Parse(text, CultureInfo.InvariantCulture),
            OperandType.ShortInlineR => float.Parse(text, CultureInfo.InvariantCulture),
            OperandType.InlineString => string.Join(' ', words[1..]),
            _ => null,
        });
    }

    /// What is to run at a step, now that these instructions stand in its place. Null if that cannot be done.
    public Snippet SnippetFor(int step, List<CodeInstruction> instructions, bool hasInstance)
    {
        if (!LocalsAfter.TryGetValue(step, out var locals)) return Snippet.Of(instructions, Steps[step], hasInstance, []);
        var stays = AreSame(instructions.Take(1), [Steps[step]]);
        return stays ? Snippet.Of(instructions[1..], new(OpCodes.Nop), hasInstance, locals) : null;
    }

    public List<CodeInstruction> Instructions() => Copy(code);

    public static List<CodeInstruction> Copy(IEnumerable<CodeInstruction> instructions) =>
        [.. instructions.Select(each => each.Clone())];

    public static bool AreSame(IEnumerable<CodeInstruction> first, IEnumerable<CodeInstruction> second) =>
        first.Select(each => (each.opcode, each.operand)).SequenceEqual(second.Select(each => (each.opcode, each.operand)));

    /// What now stands in the place of each step. Null if the unknown code was changed, or something was put into it.
    public List<List<CodeInstruction>> Replacements(List<CodeInstruction> edited)
    {
        var replacements = new List<List<CodeInstruction>>();
        var at = 0;
        foreach (var expected in code)
        {
            if (Steps.Contains(expected))
            {
                var neighbours = KnownRun(code.SkipWhile(each => each != expected)).Count() - 1;
                replacements.Add([.. KnownRun(edited.Skip(at)).SkipLast(neighbours)]);
                at += replacements[^1].Count;
            }
            else if (!AreSame([expected], edited.Skip(at++).Take(1))) return null;
        }
        return at == edited.Count ? replacements : null;
    }
}
