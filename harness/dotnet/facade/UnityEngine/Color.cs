using System.Globalization;
using Zdolab;

namespace UnityEngine;

[Row("color")]
public struct Color(float r, float g, float b, float a) : IEquatable<Color>
{
    public float r = r, g = g, b = b, a = a;

    public Color(float r, float g, float b) : this(r, g, b, 1) { }

    public static Color clear => default;
    public static Color black => new(0, 0, 0);
    public static Color white => new(1, 1, 1);
    public static Color gray => new(0.5f, 0.5f, 0.5f);
    public static Color grey => gray;
    public static Color red => new(1, 0, 0);
    public static Color green => new(0, 1, 0);
    public static Color blue => new(0, 0, 1);
    public static Color cyan => new(0, 1, 1);
    public static Color magenta => new(1, 0, 1);
    public static Color yellow => new(1, 235 / 255f, 4 / 255f);

    public float grayscale => 0.299f * r + 0.587f * g + 0.114f * b;
    public float maxColorComponent => Mathf.Max(r, g, b);

    public static Color HSVToRGB(float H, float S, float V)
    {
        float Channel(int start) => (start + H * 6) % 6 is var turn ? V - V * S * Mathf.Clamp01(Mathf.Min(turn, 4 - turn)) : 0;
        return new(Channel(5), Channel(3), Channel(1));
    }

    public static void RGBToHSV(Color rgbColor, out float H, out float S, out float V)
    {
        var (r, g, b) = (rgbColor.r, rgbColor.g, rgbColor.b);
        V = rgbColor.maxColorComponent;
        var span = V - Mathf.Min(r, g, b);
        S = V == 0 ? 0 : span / V;
        H = span == 0 ? 0 : Mathf.Repeat((V == r ? (g - b) / span : V == g ? 2 + (b - r) / span : 4 + (r - g) / span) / 6, 1);
    }

    public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
    public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);
    public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
    public static Color operator *(float b, Color a) => a * b;
    public static Color operator /(Color a, float b) => a * (1 / b);
    public static Color Lerp(Color a, Color b, float t) => a + (b - a) * Mathf.Clamp01(t);
    public static Color operator +(Color a, Color b) => new(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
    public static Color operator -(Color a, Color b) => a + b * -1;
    public static Color operator *(Color a, float b) => new(a.r * b, a.g * b, a.b * b, a.a * b);
    public static bool operator ==(Color lhs, Color rhs) =>
        lhs - rhs is var d && d.r * d.r + d.g * d.g + d.b * d.b + d.a * d.a < 1e-10f;
    public static bool operator !=(Color lhs, Color rhs) => !(lhs == rhs);

    public bool Equals(Color other) => (r, g, b, a).Equals((other.r, other.g, other.b, other.a));
    public override bool Equals(object other) => other is Color color && Equals(color);
    public override int GetHashCode() => Components.Hash(r, g, b, a);
    public override string ToString() => "RGBA" + Components.Format("F3", r, g, b, a);
}

public struct Color32(byte r, byte g, byte b, byte a)
{
    public byte r = r, g = g, b = b, a = a;

    static byte Level(float part) => (byte)Mathf.Round(Mathf.Clamp01(part) * 255);

    public static implicit operator Color32(Color c) => new(Level(c.r), Level(c.g), Level(c.b), Level(c.a));
    public static implicit operator Color(Color32 c) => new(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
    public static Color32 Lerp(Color32 a, Color32 b, float t) => Color.Lerp(a, b, t);
    public override string ToString() => $"RGBA({r}, {g}, {b}, {a})";
}

public class ColorUtility
{
    public static string ToHtmlStringRGB(Color color) => ToHtmlStringRGBA(color)[..6];
    public static string ToHtmlStringRGBA(Color color) => (Color32)color is var c ? $"{c.r:X2}{c.g:X2}{c.b:X2}{c.a:X2}" : "";

    public static bool TryParseHtmlString(string htmlString, out Color color)
    {
        color = Color.white;
        if (htmlString is not ['#', .. var digits])
        {
            var named = System.Drawing.Color.FromName(htmlString ?? "");
            if (named.IsKnownColor) color = new Color32(named.R, named.G, named.B, named.A);
            return named.IsKnownColor;
        }
        if (digits.Length is 3 or 4) digits = string.Concat(digits.Select(each => $"{each}{each}"));
        if (digits.Length == 6) digits += "FF";
        if (digits.Length != 8 || !uint.TryParse(digits, NumberStyles.AllowHexSpecifier, null, out var bits)) return false;
        color = new Color32((byte)(bits >> 24), (byte)(bits >> 16), (byte)(bits >> 8), (byte)bits);
        return true;
    }
}
