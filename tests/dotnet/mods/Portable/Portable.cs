using System;
using System.IO;
using System.Text;
using BepInEx;

/// Says what differs between machines: line ends, and where the game's folder is.
[BepInPlugin("probe.portable", "Portable", "1.0.0")]
public class Portable : BaseUnityPlugin
{
    static string Rules => Path.Combine(Paths.ConfigPath, "rules.yaml");

    void Awake() => Logger.LogInfo($"Reading {Rules}\r\nmatching \\d+");

    void Start() => File.ReadAllText(Rules);

    static string Lines()
    {
        var count = 3;
        var writer = new StringWriter();
        writer.WriteLine("d");
        var builder = new StringBuilder("a").AppendLine().AppendLine("b").AppendLine($"c{count}");
        new StringWriter(builder).WriteLine("e");
        return builder + Environment.NewLine + writer;
    }

    static int Length(string text) => text.Length;
}
