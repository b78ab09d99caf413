using System.Text.RegularExpressions;
using Microsoft.Build.Construction;
using Microsoft.Build.Definition;
using Microsoft.Build.Evaluation;
using Microsoft.Build.Evaluation.Context;
using Microsoft.Build.Exceptions;
using Microsoft.Build.Execution;

namespace Zdolab.Evaluator;

class Evaluation(Request request)
{
    const string UsualSdk = "Microsoft.NET.Sdk";

    static readonly string[] Kinds = ["Compile", "EmbeddedResource", "Reference", "ProjectReference", "PackageReference",
        "PackageVersion", "Using"];

    static readonly Regex Mergers = new("ILRepack|ILMerge", RegexOptions.IgnoreCase);

    readonly Result result = new();
    WindowsFiles files;

    public Result Run()
    {
        files = new WindowsFiles(result.Consulted);
        try
        {
            var project = Load();
            foreach (var property in project.Properties.Where(each => !each.IsEnvironmentProperty))
                result.Properties[property.Name.ToLowerInvariant()] = property.EvaluatedValue;
            foreach (var kind in Kinds)
                result.Items[kind] = [.. project.GetItems(kind).Select(Describe)];
            result.Files.AddRange(OwnFiles(project).Select(each => each.FullPath));
            result.Merges = Merges(project);
            foreach (var import in MissingImports(project))
                result.Warnings.Add($"{Where(import)} imports {import.Project}, which is not here, so what it sets is left out");
            foreach (var target in OwnFiles(project).SelectMany(each => each.Targets).Where(AddsSource))
                ReadWrittenSource(project.CreateProjectInstance(), target);
        }
        catch (InvalidProjectFileException error)
        {
            result.Error = new(error.BaseMessage, error.ProjectFile, error.LineNumber);
        }
        catch (Exception error) when (error is IOException or ArgumentException or UnauthorizedAccessException)
        {
            result.Error = new(error.Message, request.Project, 0);
        }
        return result;
    }

    Project Load()
    {
        var collection = new ProjectCollection();
        var xml = ProjectRootElement.Open(request.Project, collection);
        if (xml.Sdk != "") xml.Sdk = InstalledSdk(xml.Sdk);
        var project = Project.FromProjectRootElement(xml, new ProjectOptions
        {
            ProjectCollection = collection,
            GlobalProperties = request.Properties,
            EvaluationContext = Context(),
            LoadSettings = ProjectLoadSettings.IgnoreMissingImports | ProjectLoadSettings.FailOnUnresolvedSdk
                | ProjectLoadSettings.IgnoreEmptyImports | ProjectLoadSettings.RecordDuplicateButNotCircularImports,
        });
        if (project.GetPropertyValue("TargetFramework") == ""
            && project.GetPropertyValue("TargetFrameworks") is not "" and var all)
        {
            var frameworks = all.Split(';', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
            var forMono = frameworks.Where(each => each.StartsWith("net4") || each.StartsWith("netstandard"));
            project.SetGlobalProperty("TargetFramework", forMono.Concat(frameworks).FirstOrDefault(""));
            project.ReevaluateIfNecessary(Context());
        }
        var corrected = new HashSet<ProjectImportElement>();
        while (MissingImports(project)
            .FirstOrDefault(each => File.Exists(Imported(project, each)) && corrected.Add(each)) is { } import)
        {
            import.Project = ProjectCollection.Escape(Imported(project, import));
            project.ReevaluateIfNecessary(Context());
        }
        return project;
    }

    /// One from NuGet would have to be downloaded.
    string InstalledSdk(string named)
    {
        var folder = files.Find(Path.Combine(request.Sdk, "Sdks", named));
        if (Directory.Exists(folder)) return Path.GetFileName(folder);
        result.Warnings.Add($"{Path.GetFileName(request.Project)} needs the SDK {named}; it is read with {UsualSdk} instead");
        return UsualSdk;
    }

    EvaluationContext Context() => EvaluationContext.Create(EvaluationContext.SharingPolicy.Shared, files);

    IEnumerable<ProjectRootElement> OwnFiles(Project project)
    {
        string[] foreign = [request.Sdk, project.GetPropertyValue("NuGetPackageRoot")];
        return project.Imports.Select(each => each.ImportedProject).Prepend(project.Xml)
            .Where(each => each.FullPath != null && !foreign.Any(folder => folder != "" && each.FullPath.StartsWith(folder)));
    }

    List<ProjectImportElement> MissingImports(Project project)
    {
        var found = project.ImportsIncludingDuplicates.Select(each => each.ImportingElement).ToHashSet();
        var instance = project.CreateProjectInstance();
        bool Applies(ProjectElement element) =>
            element is ProjectRootElement
                || instance.EvaluateCondition(Located(element, element.Condition)) && Applies(element.Parent);
        return [.. OwnFiles(project).SelectMany(each => each.Imports)
            .Where(each => !found.Contains(each) && !each.Project.Contains('*') && Applies(each))];
    }

    string Imported(Project project, ProjectImportElement import) => files.Find(
        Path.Combine(import.ContainingProject.DirectoryPath,
            project.ExpandString(Located(import, import.Project)).Replace('\\', '/')));

    static string Located(ProjectElement element, string text) => text.Replace(
        "$(MSBuildThisFileDirectory)", ProjectCollection.Escape(element.ContainingProject.DirectoryPath + "/"));

    static string Where(ProjectElement element) => $"{Path.GetFileName(element.Location.File)}, line {element.Location.Line}";

    static Dictionary<string, string> Describe(ProjectItem item)
    {
        var details = item.Metadata.ToDictionary(each => each.Name.ToLowerInvariant(), each => each.EvaluatedValue.Trim());
        details["include"] = item.EvaluatedInclude;
        return details;
    }

    /// Whether the build would merge its libraries into the DLL. A package counts though it has not been restored.
    bool Merges(Project project)
    {
        var files = OwnFiles(project).ToList();
        var tasks = files.SelectMany(each => each.Targets).SelectMany(each => each.Tasks);
        return project.GetItems("PackageReference").Select(each => each.EvaluatedInclude)
            .Concat(files.SelectMany(each => each.Imports).Select(each => each.Project))
            .Concat(tasks.Select(each => each.Name == "Exec" ? each.GetParameter("Command") : each.Name))
            .Append(project.GetPropertyValue("PostBuildEvent")).Any(Mergers.IsMatch);
    }

    static bool AddsSource(ProjectTargetElement target) =>
        target.ItemGroups.SelectMany(each => each.Items).Any(each => each.ItemType == "Compile" && each.Include != "");

    /// <summary>A target that writes a version or a GUID into a source file is common. Its text is worked out, not
    /// written.</summary>
    void ReadWrittenSource(ProjectInstance project, ProjectTargetElement target)
    {
        var written = new Dictionary<string, string>();
        bool Holds(ProjectElement element) => project.EvaluateCondition(Located(element, element.Condition));
        var unknown =
            $"{Where(target)}: the target {target.Name} adds source, and zdolab runs no target; give the DLL that it builds";
        try
        {
            if (!Holds(target)) return;
            var steps =
                target.AllChildren.Where(each => each is ProjectPropertyElement or ProjectTaskElement or ProjectItemElement);
            var added = new List<string>();
            foreach (var step in steps.Where(each => Holds(each.Parent) && Holds(each)))
            {
                if (step is ProjectPropertyElement property)
                    project.SetProperty(property.Name, ProjectCollection.Escape(project.ExpandString(property.Value)));
                else if (step is ProjectTaskElement { Name: "WriteLinesToFile" } task
                    && !task.GetParameter("Lines").Contains("@("))
                    written[project.ExpandString(task.GetParameter("File"))] =
                        string.Join("\n", task.GetParameter("Lines").Split(';').Select(project.ExpandString));
                else if (step is ProjectItemElement { ItemType: "Compile", Include: not "" } item)
                    added.Add(project.ExpandString(item.Include));
            }
            foreach (var path in added.Where(written.ContainsKey))
                result.Written[path] = written[path];
            if (!added.All(written.ContainsKey)) result.Warnings.Add(unknown);
        }
        catch (InvalidProjectFileException)
        {
            result.Warnings.Add(unknown);
        }
    }
}
