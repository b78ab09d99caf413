namespace Zdolab.Builder;

/// What a mod's source is compiled against in the game's place: the author's own assemblies where there are any,
/// and the facade for the rest. `Facades` names the assemblies that may lack what the mod uses, and `Real` those that cannot.
record GameReferences(List<MetadataReference> All, HashSet<string> Facades, HashSet<string> Real)
{
    public static GameReferences For(Request request, Facade facade, IEnumerable<MetadataReference> framework)
    {
        List<MetadataReference> game = [.. request.Game.Select(path => MetadataReference.CreateFromFile(path))];
        var real = CSharpCompilation.Create("game", references: [.. framework, .. game]);
        var result = new GameReferences([.. game], [], [.. game.Select(each => real.GetAssemblyOrModuleSymbol(each)?.Name)]);
        foreach (var ours in Compiler.References(request.Facade))
        {
            var name = Path.GetFileNameWithoutExtension(ours.FilePath);
            if (real.ReferencedAssemblyNames.Any(each => each.Name == name)) continue;
            var replaced = facade.TypesIn(name).Select(real.GetTypeByMetadataName).Where(each => each is { ContainingType: null })
                .ToList();
            if (name is "UnityEngine" or "assembly_valheim" or "assembly_utils" && replaced.Count > 0)
                result.All.Add(Forwarder(real.WithAssemblyName(name), replaced));
            else
            {
                result.All.Add(ours);
                result.Facades.Add(name);
            }
        }
        return result;
    }

    /// The rest of the facade expects these types in an assembly that the author's copy has under another name.
    static MetadataReference Forwarder(CSharpCompilation empty, IEnumerable<INamedTypeSymbol> types)
    {
        var lines = types.Where(each => each.DeclaredAccessibility == Accessibility.Public)
            .Select(each => each.IsGenericType ? each.ConstructUnboundGenericType() : each)
            .Select(each => $"[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof({Source.NameOf(each)}))]");
        var image = new MemoryStream();
        empty.WithOptions(new(OutputKind.DynamicallyLinkedLibrary))
            .AddSyntaxTrees(CSharpSyntaxTree.ParseText(string.Join("\n", lines))).Emit(image);
        return MetadataReference.CreateFromImage(image.ToArray());
    }
}
