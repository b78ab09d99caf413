using System.Reflection.Emit;

namespace Zdolab.Builder;

/// One IL instruction. Its operand is a token's handle, a string, a number, an instruction to jump to, several, or raw bytes.
class Instruction(ILOpCode code, object operand = null)
{
    public readonly ILOpCode Code = code;
    public object Operand = operand;

    /// In the method as it was built.
    public int Offset = -1;

    /// What the linker puts before it, and in its place. A jump to it lands on the first of these.
    public readonly List<Instruction> Before = [];
    public List<Instruction> Instead;

    public EntityHandle Token => Operand is EntityHandle handle ? handle : default;

    public bool IsCall => Code is ILOpCode.Call or ILOpCode.Callvirt or ILOpCode.Newobj;

    public Instruction[] Targets => Operand as Instruction[] ?? (Operand is Instruction target ? [target] : []);

    /// Whether the next instruction can follow it.
    public bool GoesOn => Code is not (ILOpCode.Ret or ILOpCode.Throw or ILOpCode.Rethrow or ILOpCode.Br or ILOpCode.Br_s
        or ILOpCode.Leave or ILOpCode.Leave_s or ILOpCode.Endfinally);

    public bool IsPrefix => Code is ILOpCode.Constrained or ILOpCode.Volatile or ILOpCode.Tail or ILOpCode.Unaligned
        or ILOpCode.Readonly;

    public static implicit operator Instruction(ILOpCode code) => new(code);
}

/// A method's IL, read so that instructions can be added and replaced.
class Body
{
    const int AddedStack = 5;

    static readonly Dictionary<ILOpCode, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null))
        .ToDictionary(code => (ILOpCode)(ushort)code.Value, code => code.OperandType);

    public readonly MethodDefinitionHandle Method;
    public readonly List<Instruction> Instructions = [];
    public readonly List<Instruction> Prologue = [];

    /// Where each original offset went, once written.
    public readonly Dictionary<int, int> NewOffsets = [];

    readonly MetadataReader reader;
    readonly MethodBodyBlock block;
    readonly HashSet<Instruction> entries;
    readonly Dictionary<string, short> addedLocals = [];
    readonly Dictionary<int, Instruction> byOffset = [];
    StandaloneSignatureHandle locals;
    byte[] localTypes;
    int localCount;

    public Body(Image image, MethodDefinitionHandle method)
    {
        (Method, reader) = (method, image.Reader);
        block = image.PE.GetMethodBody(image.Reader.GetMethodDefinition(method).RelativeVirtualAddress);
        locals = block.LocalSignature;
        var il = block.GetILReader();
        while (il.RemainingBytes > 0)
        {
            var offset = il.Offset;
            var first = il.ReadByte();
            var code = (ILOpCode)(first == 0xFE ? 0xFE00 | il.ReadByte() : first);
            if (!Operands.TryGetValue(code, out var kind)) throw new BadImageFormatException("it holds an unknown instruction");
            Instructions.Add(byOffset[offset] = new(code, ReadOperand(ref il, kind, image.Reader)) { Offset = offset });
        }
        foreach (var each in Instructions)
        {
            if (each.Code.IsBranch()) each.Operand = byOffset[(int)each.Operand];
            else if (each.Operand is int[] targets) each.Operand = Array.ConvertAll(targets, target => byOffset[target]);
        }
        entries = [.. Handlers, .. Instructions.SelectMany(each => each.Targets)];
    }

    public Instruction At(int offset) => byOffset.GetValueOrDefault(offset);

    public IEnumerable<Instruction> Handlers =>
        block.ExceptionRegions.SelectMany(each => new[] { At(each.HandlerOffset), At(each.FilterOffset) }).OfType<Instruction>();

    /// Whether it can be reached other than from the instruction before it.
    public bool BeginsBlock(Instruction instruction) => entries.Contains(instruction);

    /// A local of this type, to hold a value for a moment.
    public short AddLocal(byte[] type, Rewriter rewriter)
    {
        if (addedLocals.TryGetValue(Convert.ToHexString(type), out var known)) return known;
        if (localTypes == null && !locals.IsNil)
        {
            var signature = reader.GetBlobReader(reader.GetStandaloneSignature(locals).Signature);
            signature.ReadSignatureHeader();
            localCount = signature.ReadCompressedInteger();
            localTypes = signature.ReadBytes(signature.RemainingBytes);
        }
        localTypes = [.. localTypes ?? [], .. type];
        var count = TypeBlob.Compressed(localCount + 1);
        locals = rewriter.AddSignature([(byte)SignatureKind.LocalVariables, .. count, .. localTypes]);
        return addedLocals[Convert.ToHexString(type)] = (short)localCount++;
    }

    /// Nothing may come between an instruction and its prefixes.
    public Instruction StartOf(int index)
    {
        while (index > 0 && Instructions[index - 1].IsPrefix) index--;
        return Instructions[index];
    }

    public void Replace(int index, IEnumerable<Instruction> code)
    {
        Instructions[index].Instead = [.. code];
        while (index > 0 && Instructions[--index].IsPrefix) Instructions[index].Instead = [];
    }

    static object ReadOperand(ref BlobReader il, OperandType kind, MetadataReader reader)
    {
        switch (kind)
        {
            case OperandType.InlineNone: return null;
            case OperandType.InlineString: return reader.GetUserString((UserStringHandle)MetadataTokens.Handle(il.ReadInt32()));
            case OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineTok or OperandType.InlineType:
                return MetadataTokens.EntityHandle(il.ReadInt32());
            case OperandType.ShortInlineBrTarget: return il.ReadSByte() + il.Offset;
            case OperandType.InlineBrTarget: return il.ReadInt32() + il.Offset;
            case OperandType.InlineSwitch:
                var targets = new int[il.ReadInt32()];
                var end = il.Offset + sizeof(int) * targets.Length;
                for (var index = 0; index < targets.Length; index++) targets[index] = end + il.ReadInt32();
                return targets;
            case OperandType.ShortInlineI or OperandType.ShortInlineVar: return il.ReadBytes(1);
            case OperandType.InlineVar: return il.ReadBytes(2);
            case OperandType.InlineI8 or OperandType.InlineR: return il.ReadBytes(8);
            default: return il.ReadBytes(4);
        }
    }

    public int Write(MethodBodyStreamEncoder bodies, MetadataBuilder metadata)
    {
        var il = new InstructionEncoder(new BlobBuilder(), new ControlFlowBuilder());
        var labels = Instructions.ToDictionary(each => each.Offset, _ => il.DefineLabel());
        foreach (var each in Prologue) Write(il, each, labels, metadata);
        foreach (var each in Instructions)
        {
            il.MarkLabel(labels[each.Offset]);
            NewOffsets[each.Offset] = il.Offset;
            foreach (var part in each.Before.Concat(each.Instead ?? [each])) Write(il, part, labels, metadata);
        }
        il.MarkLabel(labels[block.GetILReader().Length] = il.DefineLabel());
        foreach (var region in block.ExceptionRegions) AddRegion(il.ControlFlowBuilder, region, labels);
        return bodies.AddMethodBody(il, block.MaxStack + AddedStack + Prologue.Count, locals,
            block.LocalVariablesInitialized ? MethodBodyAttributes.InitLocals : MethodBodyAttributes.None,
            hasDynamicStackAllocation: Instructions.Exists(each => each.Code == ILOpCode.Localloc));
    }

    static void Write(InstructionEncoder il, Instruction instruction, Dictionary<int, LabelHandle> labels,
        MetadataBuilder metadata)
    {
        switch (instruction.Operand)
        {
            case Instruction target:
                il.Branch(instruction.Code.GetLongBranch(), labels[target.Offset]);
                return;
            case Instruction[] targets:
                var cases = il.Switch(targets.Length);
                foreach (var target in targets) cases.Branch(labels[target.Offset]);
                return;
        }
        il.OpCode(instruction.Code);
        switch (instruction.Operand)
        {
            case EntityHandle handle: il.Token(handle); break;
            case string text: il.Token(MetadataTokens.GetToken(metadata.GetOrAddUserString(text))); break;
            case short number: il.CodeBuilder.WriteInt16(number); break;
            case int number: il.CodeBuilder.WriteInt32(number); break;
            case long number: il.CodeBuilder.WriteInt64(number); break;
            case byte[] bytes: il.CodeBuilder.WriteBytes(bytes); break;
        }
    }

    static void AddRegion(ControlFlowBuilder flow, ExceptionRegion region, Dictionary<int, LabelHandle> labels)
    {
        var (start, end) = (labels[region.TryOffset], labels[region.TryOffset + region.TryLength]);
        var (handler, handlerEnd) = (labels[region.HandlerOffset], labels[region.HandlerOffset + region.HandlerLength]);
        switch (region.Kind)
        {
            case ExceptionRegionKind.Catch: flow.AddCatchRegion(start, end, handler, handlerEnd, region.CatchType); break;
            case ExceptionRegionKind.Filter:
                flow.AddFilterRegion(start, end, handler, handlerEnd,
                labels[region.FilterOffset]); break;
            case ExceptionRegionKind.Finally: flow.AddFinallyRegion(start, end, handler, handlerEnd); break;
            default: flow.AddFaultRegion(start, end, handler, handlerEnd); break;
        }
    }
}
