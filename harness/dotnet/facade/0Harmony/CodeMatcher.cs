using System.Reflection.Emit;

namespace HarmonyLib;

public class CodeMatch : CodeInstruction
{
    public string name;
    public List<OpCode> opcodes = [];
    public List<object> operands = [];
    public Func<CodeInstruction, bool> predicate;

    public CodeMatch(OpCode? opcode = null, object operand = null, string name = null) : base(opcode ?? default, operand)
    {
        if (opcode != null) opcodes.Add(opcode.Value);
        if (operand != null) operands.Add(operand);
        this.name = name;
    }

    public CodeMatch(CodeInstruction instruction, string name = null) : this(instruction.opcode, instruction.operand, name) { }

    public CodeMatch(Func<CodeInstruction, bool> predicate, string name = null) : this(null, null, name) =>
        this.predicate = predicate;

    public static implicit operator CodeMatch(OpCode opcode) => new(opcode);

    internal bool Matches(CodeInstruction instruction) => predicate?.Invoke(instruction)
        ?? (opcodes.Count == 0 || opcodes.Contains(instruction.opcode))
        && (operands.Count == 0 || operands.Contains(instruction.operand));
}

public class CodeMatcher
{
    /// Whether a search has failed since this was last cleared. What it sought may be in the code that we do not know.
    [ThreadStatic] internal static bool HasMissed;

    readonly List<CodeInstruction> codes = [];
    readonly ILGenerator generator;
    Dictionary<string, CodeInstruction> named = [];
    (CodeMatch[] Matches, int Direction, bool UseEnd) lastSearch;

    public CodeMatcher() { }

    public CodeMatcher(IEnumerable<CodeInstruction> instructions, ILGenerator generator = null) =>
        (codes, this.generator) = ([.. instructions.Select(each => new CodeInstruction(each))], generator);

    public int Pos { get; private set; } = -1;
    public int Length => codes.Count;
    public bool IsValid => Pos >= 0 && Pos < Length;
    public bool IsInvalid => !IsValid;
    public int Remaining => Length - Math.Max(0, Pos);
    public ref OpCode Opcode => ref codes[Pos].opcode;
    public ref object Operand => ref codes[Pos].operand;
    public ref List<Label> Labels => ref codes[Pos].labels;
    public ref List<ExceptionBlock> Blocks => ref codes[Pos].blocks;
    public CodeInstruction Instruction => codes[Pos];

    public CodeMatcher Clone() => new(codes, generator) { Pos = Pos, named = named, lastSearch = lastSearch };
    public CodeInstruction InstructionAt(int offset) => codes[Pos + offset];
    public CodeInstruction NamedMatch(string name) => named[name];
    public List<CodeInstruction> Instructions() => codes;
    public IEnumerable<CodeInstruction> InstructionEnumeration() => codes;
    public List<CodeInstruction> Instructions(int count) => InstructionsInRange(Pos, Pos + count - 1);

    public List<CodeInstruction> InstructionsWithOffsets(int startOffset, int endOffset) =>
        InstructionsInRange(Pos + startOffset, Pos + endOffset);

    public List<CodeInstruction> InstructionsInRange(int start, int end) =>
        codes.GetRange(Math.Min(start, end), Math.Abs(end - start) + 1).ConvertAll(each => new CodeInstruction(each));

    CodeMatcher Do(Action change)
    {
        change();
        return this;
    }

    public CodeMatcher Start() => Do(() => Pos = 0);
    public CodeMatcher End() => Do(() => Pos = Length - 1);
    public CodeMatcher Advance(int offset) => Do(() => Pos = Math.Clamp(Pos + offset, -1, Length));

    public CodeMatcher Set(OpCode opcode, object operand) => Do(() => (Opcode, Operand) = (opcode, operand));
    public CodeMatcher SetAndAdvance(OpCode opcode, object operand) => Set(opcode, operand).Advance(1);
    public CodeMatcher SetOpcodeAndAdvance(OpCode opcode) => SetAndAdvance(opcode, Operand);
    public CodeMatcher SetOperandAndAdvance(object operand) => SetAndAdvance(Opcode, operand);
    public CodeMatcher SetInstruction(CodeInstruction instruction) => Do(() => codes[Pos] = instruction);
    public CodeMatcher SetInstructionAndAdvance(CodeInstruction instruction) => SetInstruction(instruction).Advance(1);

    public CodeMatcher Insert(params CodeInstruction[] instructions) => Do(() => codes.InsertRange(Pos, instructions));
    public CodeMatcher Insert(IEnumerable<CodeInstruction> instructions) => Insert(instructions.ToArray());

    public CodeMatcher InsertAndAdvance(params CodeInstruction[] instructions) =>
        Insert(instructions).Advance(instructions.Length);

    public CodeMatcher InsertAndAdvance(IEnumerable<CodeInstruction> instructions) => InsertAndAdvance(instructions.ToArray());

    public CodeMatcher InsertBranch(OpCode opcode, int destination) =>
        CreateLabelAt(destination, out var label).Insert(new CodeInstruction(opcode, label));

    public CodeMatcher InsertBranchAndAdvance(OpCode opcode, int destination) => InsertBranch(opcode, destination).Advance(1);

    public CodeMatcher RemoveInstruction() => RemoveInstructions(1);
    public CodeMatcher RemoveInstructions(int count) => Do(() => codes.RemoveRange(Pos, count));

    public CodeMatcher RemoveInstructionsInRange(int start, int end) =>
        Do(() => codes.RemoveRange(Math.Min(start, end), Math.Abs(end - start) + 1));

    public CodeMatcher RemoveInstructionsWithOffsets(int startOffset, int endOffset) =>
        RemoveInstructionsInRange(Pos + startOffset, Pos + endOffset);

    public CodeMatcher AddLabels(IEnumerable<Label> labels) => AddLabelsAt(Pos, labels);
    public CodeMatcher AddLabelsAt(int position, IEnumerable<Label> labels) => Do(() => codes[position].labels.AddRange(labels));
    public CodeMatcher CreateLabel(out Label label) => CreateLabelAt(Pos, out label);
    public CodeMatcher CreateLabelWithOffsets(int offset, out Label label) => CreateLabelAt(Pos + offset, out label);
    public CodeMatcher CreateLabelAt(int position, out Label label) => AddLabelsAt(position, [label = generator.DefineLabel()]);

    public CodeMatcher SetJumpTo(OpCode opcode, int destination, out Label label) =>
        CreateLabelAt(destination, out label).Set(opcode, label);

    public CodeMatcher MatchForward(bool useEnd, params CodeMatch[] matches) => Search(matches, 1, useEnd);
    public CodeMatcher MatchBack(bool useEnd, params CodeMatch[] matches) => Search(matches, -1, useEnd);
    public CodeMatcher MatchStartForward(params CodeMatch[] matches) => MatchForward(false, matches);
    public CodeMatcher MatchEndForward(params CodeMatch[] matches) => MatchForward(true, matches);
    public CodeMatcher MatchStartBackwards(params CodeMatch[] matches) => MatchBack(false, matches);
    public CodeMatcher MatchEndBackwards(params CodeMatch[] matches) => MatchBack(true, matches);
    public CodeMatcher SearchForward(Func<CodeInstruction, bool> predicate) => MatchForward(false, new CodeMatch(predicate));
    public CodeMatcher SearchBack(Func<CodeInstruction, bool> predicate) => MatchBack(false, new CodeMatch(predicate));
    public CodeMatcher SearchBackwards(Func<CodeInstruction, bool> predicate) => SearchBack(predicate);

    /// The search begins with the instruction at `Pos`.
    CodeMatcher Search(CodeMatch[] matches, int direction, bool useEnd)
    {
        lastSearch = (matches, direction, useEnd);
        Pos = Math.Max(0, Pos);
        while (IsValid && !MatchesHere(matches)) Pos += direction;
        HasMissed |= IsInvalid;
        if (IsValid && useEnd) Pos += matches.Length - 1;
        return this;
    }

    bool MatchesHere(CodeMatch[] matches)
    {
        var pairs = matches.Zip(codes.Skip(Pos)).ToList();
        if (pairs.Count < matches.Length || !pairs.All(each => each.First.Matches(each.Second))) return false;
        named = [];
        foreach (var (match, code) in pairs.Where(each => each.First.name != null)) named[match.name] = code;
        return true;
    }

    public CodeMatcher Repeat(Action<CodeMatcher> matchAction, Action<string> notFoundAction = null)
    {
        if (IsInvalid) notFoundAction?.Invoke("No match was found");
        while (IsValid)
        {
            matchAction(this);
            var hadMissed = HasMissed;
            Search(lastSearch.Matches, lastSearch.Direction, lastSearch.UseEnd);
            HasMissed = hadMissed;
        }
        return this;
    }

    public bool ReportFailure(MethodBase method, Action<string> logger)
    {
        if (IsInvalid) logger($"Unexpected code in {method}");
        return IsInvalid;
    }

    public CodeMatcher ThrowIfFalse(string explanation, Func<CodeMatcher, bool> stateCheckFunc) =>
        IsValid && stateCheckFunc(this) ? this : throw new InvalidOperationException(explanation);

    public CodeMatcher ThrowIfInvalid(string explanation) => ThrowIfFalse(explanation, _ => true);

    public CodeMatcher ThrowIfNotMatch(string explanation, params CodeMatch[] matches) =>
        ThrowIfFalse(explanation, _ => MatchesHere(matches));

    public CodeMatcher ThrowIfNotMatchForward(string explanation, params CodeMatch[] matches) =>
        ThrowIfFalse(explanation, _ => Clone().MatchForward(false, matches).IsValid);

    public CodeMatcher ThrowIfNotMatchBack(string explanation, params CodeMatch[] matches) =>
        ThrowIfFalse(explanation, _ => Clone().MatchBack(false, matches).IsValid);
}
