namespace UnityEngine;

public record struct Rect(float x, float y, float width, float height)
{
    public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }

    public static Rect zero => default;

    public float xMin { get => x; set => (x, width) = (value, xMax - value); }
    public float yMin { get => y; set => (y, height) = (value, yMax - value); }
    public float xMax { get => x + width; set => width = value - x; }
    public float yMax { get => y + height; set => height = value - y; }
    public Vector2 position { get => new(x, y); set => (x, y) = (value.x, value.y); }
    public Vector2 size { get => new(width, height); set => (width, height) = (value.x, value.y); }
    public Vector2 center { get => position + size / 2; set => position = value - size / 2; }
    public Vector2 min { get => position; set => (xMin, yMin) = (value.x, value.y); }
    public Vector2 max { get => position + size; set => size = value - position; }

    public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) => new(xmin, ymin, xmax - xmin, ymax - ymin);
    public bool Contains(Vector2 point) => point.x >= xMin && point.x < xMax && point.y >= yMin && point.y < yMax;
    public bool Contains(Vector3 point) => Contains((Vector2)point);
    public bool Overlaps(Rect other) => other.xMax > xMin && other.xMin < xMax && other.yMax > yMin && other.yMin < yMax;
    public override string ToString() =>
        FormattableString.Invariant($"(x:{x:F2}, y:{y:F2}, width:{width:F2}, height:{height:F2})");
}

public record struct Bounds(Vector3 center, Vector3 size)
{
    public Vector3 extents { get => size / 2; set => size = value * 2; }
    public Vector3 min { get => center - extents; set => SetMinMax(value, max); }
    public Vector3 max { get => center + extents; set => SetMinMax(min, value); }

    public void SetMinMax(Vector3 min, Vector3 max) => (center, size) = ((min + max) / 2, max - min);
    public void Encapsulate(Vector3 point) => SetMinMax(Vector3.Min(min, point), Vector3.Max(max, point));
    public void Encapsulate(Bounds bounds) => SetMinMax(Vector3.Min(min, bounds.min), Vector3.Max(max, bounds.max));
    public void Expand(float amount) => size += Vector3.one * amount;
    public Vector3 ClosestPoint(Vector3 point) => Vector3.Min(max, Vector3.Max(min, point));
    public float SqrDistance(Vector3 point) => (ClosestPoint(point) - point).sqrMagnitude;
    public bool Contains(Vector3 point) => SqrDistance(point) == 0;
    public bool Intersects(Bounds bounds) => new Bounds(center, size + bounds.size).Contains(bounds.center);
    public override string ToString() => $"Center: {center}, Extents: {extents}";
}
