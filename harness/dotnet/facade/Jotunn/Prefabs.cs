using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;
using Zdolab;
using Object = UnityEngine.Object;

namespace Jotunn.Entities
{
    public class CustomPrefab(GameObject prefab, bool fixReference) : CustomEntity
    {
        public CustomPrefab(AssetBundle assetBundle, string assetName, bool fixReference)
            : this(assetBundle.LoadAsset<GameObject>(assetName), fixReference) { }

        public GameObject Prefab { get; } = prefab;
        public bool FixReference { get; set; } = fixReference;

        public bool IsValid() => Prefab;
        public static bool IsCustomPrefab(string prefabName) => PrefabManager.Instance.Prefabs.ContainsKey(prefabName);
        public override string ToString() => Prefab ? Prefab.name : "";
    }
}

namespace Jotunn.Managers
{
    public class PrefabManager
    {
        internal readonly OrderedDictionary<string, CustomPrefab> Prefabs = [];

        /// It is inactive, so nothing in it wakes.
        internal readonly Transform Container = new GameObject("Prefabs").transform;

        readonly ModEvent<Action> vanillaAvailable = new("OnVanillaPrefabsAvailable"), registered = new("OnPrefabsRegistered");

        public PrefabManager()
        {
            Container.gameObject.SetActive(false);
            Object.DontDestroyOnLoad(Container);
            Stages.Before("ObjectDB.copy_other_db", () => vanillaAvailable.Raise(each => each()), Stages.Last, Main.Id);
            Stages.After("ZNetScene.awake", RegisterAll, mod: Main.Id);
            Stages.After("ZNetScene.awake", () => registered.Raise(each => each()), Stages.Last, Main.Id);
        }

        public static PrefabManager Instance => Process.State<PrefabManager>();

        /// Raised each time the menu loads.
        public static event Action OnVanillaPrefabsAvailable
        {
            add => Instance.vanillaAvailable.Add(value);
            remove => Instance.vanillaAvailable.Remove(value);
        }

        /// Raised each time a world loads.
        public static event Action OnPrefabsRegistered
        {
            add => Instance.registered.Add(value);
            remove => Instance.registered.Remove(value);
        }

        public void AddPrefab(GameObject prefab) => AddPrefab(new CustomPrefab(prefab, false));

        public void AddPrefab(CustomPrefab customPrefab) => TryAdd(customPrefab);

        internal bool TryAdd(CustomPrefab custom)
        {
            if (!custom.IsValid()) return Logger.Refuse($"Custom prefab {custom} is not valid");
            if (!Prefabs.TryAdd(custom.Prefab.name, custom)) return Logger.Refuse($"Prefab '{custom}' already exists");
            custom.Prefab.transform.SetParent(Container, false);
            Model.Promise(custom.Prefab);
            return true;
        }

        bool IsFree(string name) => !string.IsNullOrEmpty(name) && !Prefabs.ContainsKey(name) && !Model.FindPrefab(name)
            || Logger.Refuse($"Failed to create prefab, name is invalid or already exists: {name}");

        public GameObject CreateEmptyPrefab(string name, bool addZNetView = true)
        {
            if (!IsFree(name)) return null;
            var made = GameObject.CreatePrimitive(PrimitiveType.Cube);
            made.name = name;
            made.transform.SetParent(Container);
            if (addZNetView) made.AddComponent<ZNetView>().set_m_persistent(true);
            return made;
        }

        public GameObject CreateClonedPrefab(string name, string baseName) =>
            CreateClonedPrefab(name, GetPrefab(baseName ?? ""));

        public GameObject CreateClonedPrefab(string name, GameObject prefab)
        {
            if (prefab is null) Logger.Refuse($"Failed to clone prefab {name}, base prefab is not valid");
            if (prefab is null || !IsFree(name)) return null;
            var made = Object.Instantiate(prefab, Container);
            made.name = name;
            return made;
        }

        public GameObject GetPrefab(string name) => Prefabs.GetValueOrDefault(name)?.Prefab ?? Model.PrefabOrStandIn(name);
        public void RemovePrefab(string name) => Prefabs.Remove(name);

        public void DestroyPrefab(string name)
        {
            if (!Prefabs.Remove(name, out var custom)) return;
            ZNetScene.instance?.get_m_prefabs().Remove(custom.Prefab);
            ZNetScene.instance?.get_m_namedPrefabs().Remove(name.GetStableHashCode());
            Object.DestroyImmediate(custom.Prefab, true);
        }

        void RegisterAll()
        {
            if (Prefabs.Count > 0) Logger.LogInfo($"Adding {Prefabs.Count} custom prefabs to the ZNetScene");
            foreach (var each in Prefabs.Values.Where(each => each.Prefab).ToList()) RegisterToZNetScene(each.Prefab);
        }

        public void RegisterToZNetScene(GameObject gameObject)
        {
            if (ZNetScene.instance) Model.Register(gameObject);
        }

        public static class Cache
        {
            public static T GetPrefab<T>(string name) where T : Object => (T)GetPrefab(typeof(T), name);

            public static Object GetPrefab(Type type, string name)
            {
                if (type == typeof(GameObject)) return Instance.GetPrefab(name);
                if (!Open.IsInert(type) && type.IsSubclassOf(typeof(Component)))
                    return Instance.GetPrefab(name)?.GetComponent(type);
                if (Resources.FindNamed(type, name) is { } known) return known;
                if (!Open.IsInert(type)) Emulator.NoteGap($"the game's {type.Name} {name}");
                var made = Placeholders.Make(type);
                made?.name = name;
                return made;
            }

            public static Dictionary<string, Object> GetPrefabs(Type type) =>
                Resources.FindObjectsOfTypeAll(type).DistinctBy(each => each.name).ToDictionary(each => each.name);

            [Inert] public static void Clear() { }
        }
    }
}
