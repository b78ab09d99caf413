using System.Collections.Immutable;
using System.Reflection.Emit;

namespace Zdolab.Builder;

/// An instruction whose operand is a metadata token.
readonly record struct TokenUse(int Offset, int OperandOffset, ILOpCode Code, int Token, ILOpCode Previous);

/// A mod's assembly as it was built, with its debug symbols if it has portable ones.
class Image
{
    static readonly Dictionary<ILOpCode, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => (ILOpCode)(ushort)code.Value, code => code.OperandType);

    public readonly PEReader PE;
    public readonly MetadataReader Reader;
    public readonly byte[] Symbols;
    readonly MetadataReader symbols;
    readonly MetadataReaderProvider symbolMemory;

    public Image(byte[] bytes, string path)
    {
        PE = new PEReader(ImmutableArray.Create(bytes));
        if (!PE.HasMetadata || !(Reader = PE.GetMetadataReader()).IsAssembly) throw new BadImageFormatException("it holds no managed code");
        var beside = path == null ? null : Path.ChangeExtension(path, ".pdb");
        if (!PE.TryOpenAssociatedPortablePdb(path ?? "mod.dll", _ => File.Exists(beside) && IsPortable(beside) ? File.OpenRead(beside) : null, out var provider, out _))
            return;
        symbols = provider.GetMetadataReader();
        unsafe { Symbols = new ReadOnlySpan<byte>(symbols.MetadataPointer, symbols.MetadataLength).ToArray(); }
        symbolMemory = provider;
    }

    static bool IsPortable(string path) => File.ReadAllBytes(path).AsSpan().StartsWith("BSJB"u8);

    public string Name => Reader.GetString(Reader.GetAssemblyDefinition().Name);

    public IEnumerable<int> Rows(TableIndex table) => Enumerable.Range(1, Reader.GetTableRowCount(table));

    public string FullName(TypeReferenceHandle handle)
    {
        var type = Reader.GetTypeReference(handle);
        var name = Reader.GetString(type.Name);
        if (type.ResolutionScope.Kind == HandleKind.TypeReference) return FullName((TypeReferenceHandle)type.ResolutionScope) + "+" + name;
        return Reader.GetString(type.Namespace) is { Length: > 0 } space ? space + "." + name : name;
    }

    /// The assembly that a type is expected in, or null for this one.
    public string Home(TypeReferenceHandle handle) => Reader.GetTypeReference(handle).ResolutionScope switch
    {
        { Kind: HandleKind.TypeReference } outer => Home((TypeReferenceHandle)outer),
        { Kind: HandleKind.AssemblyReference } home => Reader.GetString(Reader.GetAssemblyReference((AssemblyReferenceHandle)home).Name),
        _ => null,
    };

    public List<TokenUse> Uses(MethodDefinitionHandle method)
    {
        var uses = new List<TokenUse>();
        var address = Reader.GetMethodDefinition(method).RelativeVirtualAddress;
        if (address == 0) return uses;
        var il = PE.GetMethodBody(address).GetILReader();
        for (var previous = ILOpCode.Nop; il.RemainingBytes > 0;)
        {
            var offset = il.Offset;
            var first = il.ReadByte();
            var code = (ILOpCode)(first == 0xFE ? 0xFE00 | il.ReadByte() : first);
            if (!Operands.TryGetValue(code, out var operand)) throw new BadImageFormatException("it holds an unknown instruction");
            if (operand is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineString or OperandType.InlineTok)
                uses.Add(new(offset, il.Offset, code, il.ReadInt32(), previous));
            else
            {
                var size = operand switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 * il.ReadInt32(),
                    _ => 4,
                };
                il.Offset += size;
            }
            previous = code;
        }
        return uses;
    }

    /// File and line where there are symbols, else the method's name.
    public Place Place(MethodDefinitionHandle method, int offset = 0)
    {
        var definition = Reader.GetMethodDefinition(method);
        var name = $"{Reader.GetString(Reader.GetTypeDefinition(definition.GetDeclaringType()).Name)}.{Reader.GetString(definition.Name)}";
        var points = symbols?.GetMethodDebugInformation(method).GetSequencePoints().Where(each => !each.IsHidden).ToList();
        if (points is { Count: > 0 })
        {
            var point = points.LastOrDefault(each => each.Offset <= offset, points[0]);
            return new($"{symbols.GetString(symbols.GetDocument(point.Document).Name).Split('/', '\\')[^1]}:{point.StartLine}", name);
        }
        return new(name, name);
    }
}
