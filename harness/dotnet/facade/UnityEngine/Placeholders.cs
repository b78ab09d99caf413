using System.Runtime.CompilerServices;

namespace UnityEngine;

/// Stand-ins for objects of the game's scenes and asset bundles, which zdolab does not have.
public static class Placeholders
{
    /// A live object of any type that derives from Object.
    public static Object Make(Type type) =>
        type == typeof(GameObject) ? new GameObject("placeholder") : (Object)RuntimeHelpers.GetUninitializedObject(type);
}
