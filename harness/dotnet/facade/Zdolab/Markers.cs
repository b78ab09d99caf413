namespace Zdolab;

/// A field whose value lives in Python. The linker turns each access into a call of get_, set_ or ref_ and its name.
[AttributeUsage(AttributeTargets.Field)]
public sealed class ForwardedAttribute : Attribute;

/// Display, sound or input: it can be called, does nothing, and is listed in the coverage report.
[AttributeUsage(AttributeTargets.All)]
public sealed class InertAttribute : Attribute;

/// Stands in for a type that we lack.
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class MissingAttribute(string name) : Attribute
{
    public readonly string Name = name;
}

/// Takes the place, in a mod's source, of an attribute that we lack.
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class IgnoredAttribute : Attribute;

/// A method that the emulator lets mods patch. `Positions` gives each parameter's place in Python, or -1.
[AttributeUsage(AttributeTargets.Method)]
public sealed class PatchPointAttribute(string name, params int[] positions) : Attribute
{
    public readonly string Name = name;
    public readonly int[] Positions = positions;
}

/// A struct that crosses as a tagged row of its public fields.
[AttributeUsage(AttributeTargets.Struct)]
public sealed class RowAttribute(string tag) : Attribute
{
    public readonly string Tag = tag;
}

public static class Gap
{
    public static Exception Reached(string name)
    {
        // Said here as well as thrown, because a mod may catch everything.
        Emulator.NoteGap(name);
        return new MissingMemberException($"zdolab lacks {name}");
    }
}

/// A member of the game that is declared only so that source compiles with its real type. It is linked
/// like one that we lack: a field is storage, a method gives a placeholder, and using either is a gap.
[AttributeUsage(AttributeTargets.All)]
public sealed class UnboundAttribute : Attribute;
