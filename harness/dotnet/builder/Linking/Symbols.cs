namespace Zdolab.Builder;

/// Writes a linked mod's portable symbols: its files and lines, at their new IL offsets.
static class Symbols
{
    const ushort PortableVersion = 0x0100;

    public static DebugDirectoryBuilder Write(Image image, Dictionary<MethodDefinitionHandle, Body> bodies,
        MetadataBuilder assembly)
    {
        var directory = new DebugDirectoryBuilder();
        if (image.Symbols == null) return directory;
        var builder = new MetadataBuilder();
        foreach (var document in image.Symbols.Documents.Select(image.Symbols.GetDocument))
            builder.AddDocument(builder.GetOrAddDocumentName(image.Symbols.GetString(document.Name)), default, default, default);
        foreach (var method in image.Reader.MethodDefinitions)
        {
            var body = bodies.GetValueOrDefault(method);
            var points = image.Points(method).FindAll(each => body?.NewOffsets.ContainsKey(each.Offset) == true);
            builder.AddMethodDebugInformation(default, points.Count == 0 ? default : builder.GetOrAddBlob(Encode(points, body)));
        }
        var symbols = new BlobBuilder();
        var id = new PortablePdbBuilder(builder, assembly.GetRowCounts(), default, _ => new BlobContentId(image.Mvid, 1))
            .Serialize(symbols);
        directory.AddCodeViewEntry(image.Name + ".pdb", id, PortableVersion);
        directory.AddEmbeddedPortablePdbEntry(symbols, PortableVersion);
        return directory;
    }

    /// The "sequence points blob" of the Portable PDB specification.
    static BlobBuilder Encode(List<SequencePoint> points, Body body)
    {
        var blob = new BlobBuilder();
        var document = points[0].Document;
        blob.WriteCompressedInteger(0);
        blob.WriteCompressedInteger(MetadataTokens.GetRowNumber(document));
        var (lastOffset, lastLine) = (-1, 0);
        foreach (var point in points)
        {
            // The prologue belongs to the first line.
            var offset = lastOffset < 0 ? 0 : body.NewOffsets[point.Offset];
            if (offset == lastOffset) continue;
            if (point.Document != document)
            {
                blob.WriteCompressedInteger(0);
                blob.WriteCompressedInteger(MetadataTokens.GetRowNumber(document = point.Document));
            }
            blob.WriteCompressedInteger(offset - Math.Max(lastOffset, 0));
            lastOffset = offset;
            // Columns are not kept: each point is one column wide, and a hidden one has no width.
            blob.WriteCompressedInteger(0);
            blob.WriteCompressedInteger(point.IsHidden ? 0 : 1);
            if (point.IsHidden) continue;
            if (lastLine == 0) blob.WriteCompressedInteger(point.StartLine);
            else blob.WriteCompressedSignedInteger(point.StartLine - lastLine);
            blob.WriteCompressedInteger(lastLine == 0 ? 1 : 0);
            lastLine = point.StartLine;
        }
        return blob;
    }
}
