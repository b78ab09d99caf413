using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Zdolab.Shims;

public static partial class Calls
{
    /// As with `GetExecutingAssembly`, a library that the mod's build would have merged counts as the mod.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Assembly Assembly_GetCallingAssembly()
    {
        var caller = new StackFrame(2).GetMethod()?.Module.Assembly ?? Assembly.GetCallingAssembly();
        return caller.GetName().Name.Split('@') is [_, var mod]
            ? AssemblyLoadContext.GetLoadContext(caller).LoadFromAssemblyName(new AssemblyName(mod))
            : caller;
    }
}
