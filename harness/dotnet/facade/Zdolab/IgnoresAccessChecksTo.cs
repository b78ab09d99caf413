namespace System.Runtime.CompilerServices;

/// .NET knows this attribute by its name. It is internal, since mods declare their own.
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
sealed class IgnoresAccessChecksToAttribute(string assemblyName) : Attribute
{
    public string AssemblyName => assemblyName;
}
