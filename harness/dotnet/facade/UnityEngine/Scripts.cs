using System.Collections;
using System.Runtime.CompilerServices;
using Zdolab;

namespace Zdolab
{
    public static class Scripts
    {
        static readonly string[] Messages = ["Awake", "OnEnable", "Start", "FixedUpdate", "Update", "LateUpdate", "OnDisable", "OnDestroy", "OnApplicationQuit"];

        public static Opaque Find(string assembly, string type) => new(Process.Current.LoadFromAssemblyName(new AssemblyName(assembly)).GetType(type, true));

        /// Builds a mod's MonoBehaviour as the face of a Python script, and gives the Unity messages that it takes.
        public static Dictionary<string, Callback> Create(Type type, Raw script)
        {
            var face = (UnityEngine.MonoBehaviour)RuntimeHelpers.GetUninitializedObject(type);
            Process.Current.Bind(face, script.Value);
            Bridge.Invoke(type.GetConstructor(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance, []), face, []);
            var taken = new Dictionary<string, Callback>();
            foreach (var name in Messages)
                if (MethodOf(type, name) is { } method)
                    taken[name] = _ => Bridge.Invoke(method, face, []) is IEnumerator routine && face.StartCoroutine(routine) != null;
            return taken;
        }

        /// For tests: a method's result, or a field's or property's value.
        public static object Reach(string assembly, string path, Remote plugin, Raw arguments)
        {
            const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
            var (owner, name, values) = (path[..Math.Max(0, path.LastIndexOf('.'))], path[(path.LastIndexOf('.') + 1)..], (object[])arguments.Value);
            var members = Process.Current.LoadFromAssemblyName(new AssemblyName(assembly)).GetTypes()
                .Where(each => each.Name == owner || each.FullName == owner).SelectMany(each => each.GetMember(name, Any));
            foreach (var member in members.Select(each => (each as PropertyInfo)?.GetMethod ?? each))
            {
                var target = member.DeclaringType.IsInstanceOfType(plugin) ? plugin : null;
                if (member is FieldInfo field && (field.IsStatic || target is not null)) return field.GetValue(target);
                if (member is MethodInfo method && (method.IsStatic || target is not null) && method.GetParameters().Length == values.Length)
                    return Bridge.Invoke(method, target, Bridge.Typed(method, values));
            }
            throw new MissingMemberException($"{assembly} has no {path} that is static or the plugin's own and takes {values.Length} arguments");
        }

        internal static MethodInfo MethodOf(Type type, string name)
        {
            for (; type != typeof(UnityEngine.MonoBehaviour); type = type.BaseType)
                if (type.GetMethod(name, BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly, []) is { } method) return method;
            return null;
        }
    }
}

namespace UnityEngine
{
    public partial class MonoBehaviour
    {
        // Faces are made without a constructor, so these cannot have initialisers.
        List<(string Method, Timer Timer)> Invokes => field ??= [];
        internal List<Coroutine> Coroutines => field ??= [];

        MethodInfo Named(string name) => Scripts.MethodOf(GetType(), name) ?? throw new MissingMethodException(GetType().Name, name);

        public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);

        public void InvokeRepeating(string methodName, float time, float repeatRate)
        {
            var method = Named(methodName);
            Timer timer = null;
            timer = Emulator.Schedule(this, _ =>
            {
                if (repeatRate <= 0) Invokes.Remove((methodName, timer));
                Bridge.Invoke(method, this, []);
                return null;
            }, $"{GetType().Name}.{methodName}", time, repeatRate);
            Invokes.Add((methodName, timer));
        }

        public bool IsInvoking() => Invokes.Count > 0;
        public bool IsInvoking(string methodName) => Invokes.Any(each => each.Method == methodName);
        public void CancelInvoke() => CancelInvoke(null);

        public void CancelInvoke(string methodName)
        {
            var chosen = Invokes.FindAll(each => methodName == null || each.Method == methodName);
            if (chosen.Count == 0 && !GetType().IsCollectible) throw Gap.Reached($"cancelling the game's own timers on {GetType().Name}");
            foreach (var each in chosen)
            {
                each.Timer.Cancel();
                Invokes.Remove(each);
            }
        }

        public Coroutine StartCoroutine(string methodName) => new(this, (IEnumerator)Bridge.Invoke(Named(methodName), this, []), methodName);
        public Coroutine StartCoroutine(IEnumerator routine) => new(this, routine ?? throw new NullReferenceException("routine is null"), null);
        public void StopCoroutine(Coroutine routine) => routine.Stop();
        public void StopCoroutine(IEnumerator routine) => Coroutines.Find(each => each.Routine == routine)?.Stop();
        public void StopCoroutine(string methodName) => Coroutines.FindAll(each => each.Method == methodName).ForEach(each => each.Stop());
        public void StopAllCoroutines() => Coroutines.ToList().ForEach(each => each.Stop());
        public static void print(object message) => Debug.Log(message);
    }

    public class YieldInstruction;
    public sealed class WaitForEndOfFrame : YieldInstruction;
    public sealed class WaitForFixedUpdate : YieldInstruction;

    public sealed class WaitForSeconds(float seconds) : YieldInstruction
    {
        internal readonly float Seconds = seconds;
    }

    public abstract class CustomYieldInstruction : IEnumerator
    {
        public abstract bool keepWaiting { get; }
        public object Current => null;
        public bool MoveNext() => keepWaiting;
        public virtual void Reset() { }
    }

    public sealed class WaitUntil(Func<bool> predicate) : CustomYieldInstruction { public override bool keepWaiting => !predicate(); }
    public sealed class WaitWhile(Func<bool> predicate) : CustomYieldInstruction { public override bool keepWaiting => predicate(); }

    public class WaitForSecondsRealtime(float time) : CustomYieldInstruction
    {
        double? until;

        public float waitTime { get; set; } = time;
        public override bool keepWaiting => (until = Time.timeAsDouble < (until ??= Time.timeAsDouble + waitTime) ? until : null) != null;
    }

    public sealed class Coroutine : YieldInstruction
    {
        // Any wait lasts at least until the next frame.
        const double ShortestWait = 1e-6;

        internal readonly IEnumerator Routine;
        internal readonly string Method;
        readonly MonoBehaviour owner;
        readonly Stack<IEnumerator> stack = [];
        readonly string title;
        Coroutine waiter;
        bool isOver;

        internal Coroutine(MonoBehaviour owner, IEnumerator routine, string method)
        {
            (this.owner, Routine, Method) = (owner, routine, method);
            title = routine.GetType().Name.Split('<', '>').FirstOrDefault(each => each != "");
            stack.Push(routine);
            owner.Coroutines.Add(this);
            Emulator.Guarded(title, Step);
        }

        internal void Stop()
        {
            isOver = true;
            owner.Coroutines.Remove(this);
        }

        object Step(object[] _)
        {
            try { while (!isOver && stack.Count > 0 && Advance()) { } }
            catch
            {
                Stop();
                throw;
            }
            if (isOver || stack.Count > 0) return null;
            Stop();
            if (waiter != null && waiter.owner) Emulator.Guarded(waiter.title, waiter.Step);
            return null;
        }

        /// Whether to go on in this frame.
        bool Advance()
        {
            if (!stack.Peek().MoveNext()) return stack.Pop() != null;
            switch (stack.Peek().Current)
            {
                case IEnumerator inner:
                    stack.Push(inner);
                    return true;
                case Coroutine { isOver: false } child:
                    child.waiter = this;
                    return false;
                case var wait:
                    Emulator.Schedule(owner, Step, title, Math.Max((wait as WaitForSeconds)?.Seconds ?? 0, ShortestWait), 0);
                    return false;
            }
        }
    }
}
