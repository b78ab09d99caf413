using System;
using System.Collections;
using System.Linq;
using BepInEx;
using UnityEngine;

/// Starts coroutines beside an idle `Update`, and notes when and in what order they go on.
[BepInPlugin("test.sequencer", "Sequencer", "1.0.0")]
public class Sequencer : BaseUnityPlugin
{
    struct Countdown
    {
        public int Left;
        public bool Tick() => --Left < 0;
    }

    delegate bool Test();

    static string noted = "";
    static int pokedIn;

    void Update()
    {
        if (pokedIn == 0) return;
        noted += Time.frameCount - pokedIn;
        pokedIn = 0;
    }

    static string Counts() => noted;

    static bool Poke() => (pokedIn = Time.frameCount) > 0;

    void Nested()
    {
        StartCoroutine(InTurn(Note("a", 2), Note("a", 2)));
        StartCoroutine(Note("b", 4));
    }

    void Parent() => StartCoroutine(StartChild());

    void Timed()
    {
        StartCoroutine(Note("t", 2, new WaitForSeconds(0)));
        StartCoroutine(Note("n", 2));
    }

    void Frames() => StartCoroutine(Measure(Note("", 20)));

    void Boxed() => StartCoroutine(Measure(new WaitUntil(new Countdown { Left = 20 }.Tick)));

    void Forwarded()
    {
        Test next = Enumerable.Range(0, 20).GetEnumerator().MoveNext;
        StartCoroutine(Measure(new WaitWhile(new Func<bool>(next))));
    }

    IEnumerator StartChild()
    {
        yield return null;
        StartCoroutine(Note("c", 2));
        for (var turn = 0; turn < 2; turn++)
        {
            yield return null;
            noted += "p";
        }
    }

    static IEnumerator InTurn(IEnumerator first, IEnumerator second)
    {
        yield return first;
        yield return second;
    }

    static IEnumerator Note(string letter, int times, object wait = null)
    {
        for (var turn = 0; turn < times; turn++)
        {
            yield return wait;
            if (letter != "") noted += letter;
        }
    }

    static IEnumerator Measure(IEnumerator wait)
    {
        var began = Time.frameCount;
        yield return wait;
        noted += Time.frameCount - began;
    }
}
