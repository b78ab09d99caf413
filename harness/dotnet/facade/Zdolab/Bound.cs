namespace Zdolab;

/// A generated method that calls the function with this number in `declarations.py`'s table, or none if it is -1.
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Constructor)]
public sealed class BoundAttribute(int number) : Attribute
{
    public readonly int Number = number;
}

/// A member that the game lacks. It is kept for mods that were written against an earlier zdolab.
[AttributeUsage(AttributeTargets.All)]
public sealed class InventedAttribute : Attribute;
