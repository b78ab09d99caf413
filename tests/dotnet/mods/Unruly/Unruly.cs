using System;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using BepInEx;

[BepInPlugin("test.unruly", "Unruly", "1.0.0")]
public class Unruly : BaseUnityPlugin
{
    static readonly Stopwatch SinceStart = new();

    void Awake() => SinceStart.Start();

    static string Chance() => $"{new Random().Next()} {Guid.NewGuid()}";

    static double Seconds() => SinceStart.Elapsed.TotalSeconds;

    static double SecondsSinceNoon() => (DateTime.Now - DateTime.Today.AddHours(12)).TotalSeconds;

    static int Recurse(int depth) => Recurse(depth + 1) + 1;

    static void Spin()
    {
        while (true) try { } catch (Exception) { }
    }

    static string Attempt(Action action)
    {
        try { action(); }
        catch (Exception error) { return error.GetType().Name; }
        return "done";
    }

    static string Connect(int port) => Attempt(() => new TcpClient("127.0.0.1", port).Dispose());

    static string Download(int port) => Attempt(() => new WebClient { Proxy = null }.DownloadString($"http://127.0.0.1:{port}/"));

    static string Launch(string program) => Attempt(() => Process.Start(program, "--version"));

    static string Sign(int number)
    {
        if (number < 0)
            return "negative";
        return "not negative";
    }
}
