using UnityEngine;
using Zdolab;

public partial class Heightmap
{
    public static Color m_paintMaskDirt = Color.red, m_paintMaskCultivated = Color.green, m_paintMaskPaved = Color.blue, m_paintMaskNothing = Color.black;

    public static void FindHeightmap(Vector3 point, float radius, List<Heightmap> heightmaps) => heightmaps.AddRange(Around(point, radius));
    public void WorldToVertexMask(Vector3 worldPos, out int x, out int y) => WorldToVertex(worldPos, out x, out y);

    public void WorldToVertex(Vector3 worldPos, out int x, out int y)
    {
        var vertex = VertexAt(worldPos);
        (x, y) = (vertex.x, vertex.y);
    }

    // The emulator's ground always shows its compiler's edits, so there is nothing to rebuild.
    [Inert] public void Poke(bool delayed) { }
    [Inert] public void Poke(int delayed = 0) { }
}
