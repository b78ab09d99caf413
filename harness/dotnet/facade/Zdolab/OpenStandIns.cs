using System.Collections.Concurrent;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Zdolab;

/// An empty type in place of each one that the facade lacks. Each has an assembly to itself, made on demand from
/// the assembly's name, so that mods and libraries that were linked apart still agree on it.
/// The name is `StandIn~kind~inert~Namespace.Outer+Inner~base`; the builder's `StandIn` writes it.
public static class StandIns
{
    static readonly ConcurrentDictionary<string, Lazy<Assembly>> Loaded = [];

    [ModuleInitializer]
    public static void Offer() => AppDomain.CurrentDomain.AssemblyResolve += (_, request) =>
        request.Name.StartsWith("StandIn~") ? Load(new AssemblyName(request.Name).Name) : null;

    static Assembly Load(string name) => Loaded.GetOrAdd(name, _ => new(() =>
        AssemblyLoadContext.GetLoadContext(typeof(StandIns).Assembly).LoadFromStream(new MemoryStream(Image(name))))).Value;

    public static byte[] Image(string assemblyName)
    {
        var parts = assemblyName.Split('~');
        var (kind, isInert, fullName) = (parts[1], parts[2] == "inert", parts[3]);
        var (space, name) = fullName.LastIndexOf('.') is >= 0 and var dot
            ? (fullName[..dot], fullName[(dot + 1)..]) : ("", fullName);
        var writer = new Writer(assemblyName);
        var parent = kind switch
        {
            "interface" => null,
            "enum" => typeof(Enum),
            "struct" => typeof(ValueType),
            _ => Process.FindType(parts[4]) ?? Type.GetType(parts[4]),
        };
        var type = writer.AddType(space, name.Replace('+', '_'), parent);
        var arity = name.Split('`') is [.., _, var count] && int.TryParse(count, out var parsed) ? parsed : 0;
        for (var index = 0; index < arity; index++) writer.AddGenericParameter(type, index);
        if (kind is "enum" or "struct") writer.AddValueField();
        if (kind == "class") writer.AddConstructor(parent.GetConstructor(Type.EmptyTypes) != null ? parent : typeof(object));
        writer.Mark(type, typeof(MissingAttribute), name.Split('`')[0].Replace('+', '.'));
        if (isInert) writer.Mark(type, typeof(InertAttribute), null);
        return writer.Finish();
    }

    sealed class Writer
    {
        const MethodAttributes Constructor = MethodAttributes.Public | MethodAttributes.SpecialName
            | MethodAttributes.RTSpecialName;
        static readonly byte[] NoArguments = [0x20, 0, 0x01], OneString = [0x20, 1, 0x01, 0x0E], IntField = [0x06, 0x08];
        static readonly FieldDefinitionHandle FirstField = MetadataTokens.FieldDefinitionHandle(1);
        static readonly MethodDefinitionHandle FirstMethod = MetadataTokens.MethodDefinitionHandle(1);

        readonly MetadataBuilder builder = new();
        readonly BlobBuilder code = new();

        public Writer(string assemblyName)
        {
            builder.AddModule(0, Text("StandIn.dll"), builder.GetOrAddGuid(Guid.NewGuid()), default, default);
            builder.AddAssembly(Text(assemblyName), new Version(0, 0, 0, 0), default, default, 0, AssemblyHashAlgorithm.None);
            builder.AddTypeDefinition(0, default, Text("<Module>"), default, FirstField, FirstMethod);
        }

        StringHandle Text(string text) => builder.GetOrAddString(text ?? "");

        EntityHandle Reference(Type type)
        {
            var home = (Process.IsFacade(type) ? type.Assembly : Assembly.Load("System.Runtime")).GetName();
            var scope = type.IsNested ? Reference(type.DeclaringType)
                : builder.AddAssemblyReference(Text(home.Name), home.Version, default,
                    builder.GetOrAddBlob(home.GetPublicKeyToken()), 0, default);
            return builder.AddTypeReference(scope, Text(type.IsNested ? "" : type.Namespace), Text(type.Name));
        }

        EntityHandle ConstructorOf(Type type, byte[] signature) =>
            builder.AddMemberReference(Reference(type), Text(".ctor"), builder.GetOrAddBlob(signature));

        public TypeDefinitionHandle AddType(string space, string name, Type parent)
        {
            var shape = parent == null ? TypeAttributes.Interface | TypeAttributes.Abstract
                : parent.IsAssignableTo(typeof(ValueType)) ? TypeAttributes.Sealed
                : TypeAttributes.Class;
            return builder.AddTypeDefinition(TypeAttributes.Public | shape, Text(space), Text(name),
                parent == null ? default : Reference(parent), FirstField, FirstMethod);
        }

        public void AddGenericParameter(TypeDefinitionHandle type, int index) =>
            builder.AddGenericParameter(type, 0, Text("T" + index), index);

        public void AddValueField() => builder.AddFieldDefinition(
            FieldAttributes.Public | FieldAttributes.SpecialName | FieldAttributes.RTSpecialName, Text("value__"),
                builder.GetOrAddBlob(IntField));

        public void AddConstructor(Type parent)
        {
            var il = new InstructionEncoder(new BlobBuilder());
            il.LoadArgument(0);
            il.Call(ConstructorOf(parent, NoArguments));
            il.OpCode(ILOpCode.Ret);
            builder.AddMethodDefinition(Constructor, 0, Text(".ctor"), builder.GetOrAddBlob(NoArguments),
                new MethodBodyStreamEncoder(code).AddMethodBody(il), MetadataTokens.ParameterHandle(1));
        }

        public void Mark(TypeDefinitionHandle type, Type attribute, string argument)
        {
            var value = new BlobBuilder();
            value.WriteUInt16(1);
            if (argument != null) value.WriteSerializedString(argument);
            value.WriteUInt16(0);
            builder.AddCustomAttribute(type, ConstructorOf(attribute, argument == null ? NoArguments : OneString),
                builder.GetOrAddBlob(value));
        }

        public byte[] Finish()
        {
            var image = new BlobBuilder();
            new ManagedPEBuilder(PEHeaderBuilder.CreateLibraryHeader(), new MetadataRootBuilder(builder), code).Serialize(image);
            return image.ToArray();
        }
    }
}
