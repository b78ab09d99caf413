using UnityEngine;
using Zdolab;

public partial class Heightmap
{
    public static Color m_paintMaskDirt = Color.red, m_paintMaskCultivated = Color.green;
    public static Color m_paintMaskPaved = Color.blue, m_paintMaskNothing = Color.black;

    // The emulator's ground always shows its compiler's edits, so there is nothing to rebuild.
    [Inert] public void Poke(bool delayed) { }
    [Inert] public void Poke(int delayed = 0) { }
}

/// What edited the ground before there were compilers. Only its list of paints is still in use.
[Unbound]
public class TerrainModifier : MonoBehaviour
{
    public enum PaintType { Dirt, Cultivate, Paved, Reset, ClearVegetation }
}

public partial class TerrainOp
{
    [Inert] public EffectList m_onPlacedEffect = new();
}

public partial class ObjectDB
{
    public bool TryGetTerrainOp(int hash, out TerrainOp prefab) => get_m_terrainOpsByHash().TryGetValue(hash, out prefab);
    public bool TryGetTerrainOp(string name, out TerrainOp prefab) => TryGetTerrainOp(name.GetStableHashCode(), out prefab);
}
