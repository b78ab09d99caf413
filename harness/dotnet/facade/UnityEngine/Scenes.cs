using UnityEngine;
using UnityEngine.Events;
using Zdolab;

namespace Zdolab
{
    /// Lets the facade's own libraries act at a stage of the game.
    public static class Stages
    {
        public const int Normal = 400, Last = 0;

        /// `point` is the name of a Python patch point.
        public static void Before(string point, Action action, int priority = Normal, string mod = "") =>
            Engine.Hook(point, true, priority, Bridge.Wrap(action), mod);

        public static void After(string point, Action action, int priority = Normal, string mod = "") =>
            Engine.Hook(point, false, priority, Bridge.Wrap(action), mod);
    }

    /// An event whose listeners each run as the mod that added them, and cannot stop one another.
    public sealed class ModEvent<T>(string name) where T : Delegate
    {
        readonly List<(T Listener, string Mod)> listeners = [];

        public void Add(T listener) => listeners.Add((listener, Engine.Acting()));

        public void Remove(T listener)
        {
            if (listeners.FindLastIndex(each => each.Listener.Equals(listener)) is >= 0 and var index) listeners.RemoveAt(index);
        }

        public void Raise(Action<T> call)
        {
            foreach (var (listener, mod) in listeners.ToList()) Engine.RunAs(mod, name, Bridge.Wrap(() => call(listener)));
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    public record struct Scene
    {
        public string name { get; internal init; }
        public bool isLoaded => IsValid();

        public bool IsValid() => name != null;

        public GameObject[] GetRootGameObjects() =>
            Array.FindAll(Object.FindObjectsOfType<GameObject>(true), each => each.transform.Parent is null);
    }

    /// The game has two scenes: `start`, the menu, and `main`, a world.
    public class SceneManager
    {
        static readonly Scene Menu = new() { name = "start" }, World = new() { name = "main" };

        readonly ModEvent<UnityAction<Scene, LoadSceneMode>> loaded = new("SceneManager.sceneLoaded");
        readonly ModEvent<UnityAction<Scene>> unloaded = new("SceneManager.sceneUnloaded");

        public SceneManager()
        {
            Stages.Before("FejdStartup.start", () => loaded.Raise(each => each(Menu, LoadSceneMode.Single)), int.MaxValue);
            Stages.Before("ZoneSystem.start", () => loaded.Raise(each => each(World, LoadSceneMode.Single)), int.MaxValue);
            Stages.After("FejdStartup.on_destroy", () => unloaded.Raise(each => each(Menu)), Stages.Last);
            Stages.After("Game.show_menu", () => unloaded.Raise(each => each(World)), Stages.Last);
        }

        public static Scene GetActiveScene() => Engine.IsInWorld() ? World : Menu;

        public static event UnityAction<Scene, LoadSceneMode> sceneLoaded
        {
            add => Process.State<SceneManager>().loaded.Add(value);
            remove => Process.State<SceneManager>().loaded.Remove(value);
        }

        public static event UnityAction<Scene> sceneUnloaded
        {
            add => Process.State<SceneManager>().unloaded.Add(value);
            remove => Process.State<SceneManager>().unloaded.Remove(value);
        }
    }
}
