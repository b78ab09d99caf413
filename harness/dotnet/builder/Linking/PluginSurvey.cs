namespace Zdolab.Builder;

/// Finds a linked mod's plugins and its patches.
class PluginSurvey(Image image, Facade facade, Report report)
{
    public void NoteTypes(Assembly mod)
    {
        Type[] types;
        try { types = mod.GetTypes(); }
        catch (ReflectionTypeLoadException error)
        {
            types = [.. error.Types.Where(each => each != null)];
            foreach (var each in error.LoaderExceptions)
                report.Add("missing", (each as TypeLoadException)?.TypeName ?? "a type", new(""), each.Message);
        }
        // The same code that will apply the patches says what becomes of them.
        var describe = facade.Find("Zdolab.Patching.PatchClass").GetMethod("Describe");
        HashSet<string> running = [], idle = [];
        foreach (var type in types)
        {
            foreach (var (kind, target, patch, detail) in (IEnumerable<(string, string, MethodInfo, string)>)describe.Invoke(null,
                [type]))
            {
                var place = image.Place(MetadataTokens.MethodDefinitionHandle(patch.MetadataToken & 0xFFFFFF));
                report.Add(kind, target, new(place.Text), detail);
                (kind is "patch" or "dynamic" ? running : idle).Add(place.Method);
            }
            if (type.IsSubclassOf(facade.Find("BepInEx.BaseUnityPlugin")) && !type.IsAbstract) NotePlugin(type);
        }
        foreach (var method in idle.Except(running)) report.NoteNeverRuns(method);
    }

    void NotePlugin(Type type)
    {
        IEnumerable<object[]> Arguments(string name) => type.CustomAttributes.Where(each => each.AttributeType.Name == name)
            .Select(each => each.ConstructorArguments.Select(argument => argument.Value).ToArray());
        string[] Texts(string name) => [.. Arguments(name).Select(each => (string)each[0])];
        if (Arguments("BepInPlugin").FirstOrDefault() is not { } identity) return;
        report.Plugins.Add(new(type.FullName, (string)identity[0], (string)identity[1], (string)identity[2],
            [.. Arguments("BepInDependency").Select(each =>
                new Dependency((string)each[0], each[1] is not int flags || (flags & 1) != 0, each[1] as string))],
            Texts("BepInIncompatibility"), Texts("BepInProcess"),
            Arguments("NetworkCompatibilityAttribute").FirstOrDefault()?.Cast<int>().ToArray(),
            (int?)Arguments("SynchronizationModeAttribute").FirstOrDefault()?[0]));
    }
}
