using System.Collections;
using Zdolab;

namespace UnityEngine;

public partial class MonoBehaviour
{
    // Faces are made without a constructor, so these cannot have initialisers.
    List<(string Method, Timer Timer)> Invokes => field ??= [];
    internal List<Coroutine> Coroutines => field ??= [];

    internal bool IsScript;

    public bool useGUILayout { get; set; }

    /// Whose destruction stops its timers.
    internal Object TimerOwner => RemoteHandle != 0 && this ? this : gameObject;

    internal void SetActive(bool isActive)
    {
        if (!isActive) StopAllCoroutines();
        if (IsScript && !IsGone) Engine.SetActive(this, isActive);
    }

    MethodInfo Named(string name, string complaint, int parameters = 0)
    {
        if (Scripts.MethodOf(GetType(), name, parameters) is { } method) return method;
        if (IsScript) Debug.Log(complaint);
        else if (!Kinds.IsInert(GetType())) Emulator.NoteGap($"{GetType().Name}.{name}");
        return null;
    }

    public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);

    public void InvokeRepeating(string methodName, float time, float repeatRate)
    {
        var title = $"{GetType().Name}.{methodName}";
        var method = Named(methodName, $"Trying to Invoke method: {title} couldn't be called.");
        if (method is null) return;
        Timer timer = null;
        timer = Emulator.Schedule(TimerOwner, _ =>
        {
            if (repeatRate <= 0) Invokes.Remove((methodName, timer));
            Bridge.Invoke(method, this, []);
            return null;
        }, title, time, repeatRate);
        Invokes.Add((methodName, timer));
    }

    public bool IsInvoking() => Invokes.Count > 0;
    public bool IsInvoking(string methodName) => Invokes.Any(each => each.Method == methodName);
    public void CancelInvoke() => CancelInvoke(null);

    public void CancelInvoke(string methodName)
    {
        var chosen = Invokes.FindAll(each => methodName == null || each.Method == methodName);
        if (chosen.Count == 0) NoteGamesOwn("timers");
        foreach (var each in chosen)
        {
            each.Timer.Cancel();
            Invokes.Remove(each);
        }
    }

    /// Stops one of the game's own coroutines, if this face can.
    protected virtual bool StopGamesOwn(string methodName) => false;

    void NoteGamesOwn(string what)
    {
        if (!IsScript && RemoteHandle != 0) Emulator.NoteGap($"stopping the game's own {what} on {GetType().Name}");
    }

    public Coroutine StartCoroutine(string methodName) => StartNamed(methodName, []);
    public Coroutine StartCoroutine(string methodName, object value) => StartNamed(methodName, [value]);
    public Coroutine StartCoroutine(IEnumerator routine) =>
        Begin(routine ?? throw new NullReferenceException("routine is null"), null);

    Coroutine StartNamed(string name, object[] arguments) =>
        Named(name, $"Coroutine '{name}' couldn't be started!", arguments.Length) is { } method
            ? Begin((IEnumerator)Bridge.Invoke(method, this, arguments), name)
            : null;

    Coroutine Begin(IEnumerator routine, string method)
    {
        if (gameObject.activeInHierarchy) return new(this, routine, method);
        Debug.LogError($"Coroutine couldn't be started because the the game object '{name}' is inactive!");
        return null;
    }

    public void StopCoroutine(Coroutine routine) => (routine ?? throw new NullReferenceException("routine is null")).Stop();
    public void StopCoroutine(IEnumerator routine) => Coroutines.Find(each => each.Routine == routine)?.Stop();

    public void StopCoroutine(string methodName)
    {
        var chosen = Coroutines.FindAll(each => each.Method == methodName);
        if (chosen.Count == 0 && !StopGamesOwn(methodName)) NoteGamesOwn("coroutines");
        chosen.ForEach(each => each.Stop());
    }

    public void StopAllCoroutines() => Coroutines.ToList().ForEach(each => each.Stop());
    public static void print(object message) => Debug.Log(message);
}
