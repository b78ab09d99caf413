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
