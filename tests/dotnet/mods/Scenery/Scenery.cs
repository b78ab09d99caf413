using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using BepInEx;
using HarmonyLib;
using UnityEngine;
using UnityEngine.SceneManagement;

/// Tests call its methods by name, and read what `Notes` has gathered.
[BepInPlugin("scenery", "Scenery", "1.0")]
public class Scenery : BaseUnityPlugin
{
    static readonly Scenery Unattached = new Scenery();
    static readonly List<string> notes = new List<string>();
    static GameObject kept, lost;

    static void Note(params object[] values) => notes.Add(string.Join("|", values));
    static GameObject Prefab(string name) => ZNetScene.instance.GetPrefab(name);
    static Fireplace Fire => FindObjectOfType<Fireplace>();

    static List<string> Notes()
    {
        var taken = notes.ToList();
        notes.Clear();
        return taken;
    }

    void Awake()
    {
        Harmony.CreateAndPatchAll(typeof(Scenery));
        SceneManager.sceneLoaded += (scene, mode) => Note("loaded", scene.name);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(FejdStartup), "Awake")]
    static void MenuWoke(FejdStartup __instance) => Note("menu", __instance == FejdStartup.instance);

    class Talker : MonoBehaviour
    {
        public string label = "?";
        public List<int> numbers = new List<int>();
        public Transform part;
        int unsaved;

        public void Touch() => unsaved++;
        void Awake() => Note("Awake", label, unsaved, part && part.IsChildOf(transform));
        void OnEnable() => Note("OnEnable", label);
        void OnDisable() => Note("OnDisable", label);
        void OnDestroy() => Note("OnDestroy", label);
    }

    class Ticker : MonoBehaviour
    {
        void Update() => Note("Update", name);

        void LateUpdate()
        {
            Note("LateUpdate", name);
            enabled = false;
        }
    }

    class Stepper : MonoBehaviour
    {
        void FixedUpdate() => Note(Mathf.RoundToInt(Time.fixedTime / Time.deltaTime));
    }

    class Broken : MonoBehaviour
    {
        void Awake() => throw new InvalidOperationException("broken");
        void Update() => Note("ran");
    }

    class Lamp : MonoBehaviour
    {
        public int colour;

        void Awake() => Note("lamp", name, colour, GetComponent<ZNetView>().IsValid(), GetComponent<Fireplace>()?.m_maxFuel);
    }

    class Hatch : MonoBehaviour
    {
        void Awake() => Note("hatch", GetComponent<Container>() != null);
    }

    static void MadeWithNew() => Note(Unattached is object, Unattached == null);

    static void Tree()
    {
        var top = new GameObject("top").transform;
        var arm = new GameObject("arm").transform;
        var hand = new GameObject("hand").transform;
        arm.parent = top;
        hand.SetParent(arm, false);
        hand.localPosition = Vector3.forward;
        top.SetPositionAndRotation(new Vector3(10, 0, 0), Quaternion.Euler(0, 90, 0));
        top.localScale = Vector3.one * 2;
        Note(hand.position, top.Find("arm/hand") == hand, top.Find("leg") == null, hand.root == top, top.parent == null);
        Note(top.Cast<Transform>().Single().name, top.GetComponentsInChildren<Transform>().Length);
        hand.SetParent(null);
        Note(hand.position, arm.childCount);
    }

    static void Activation()
    {
        var box = new GameObject("box");
        box.SetActive(false);
        var talker = box.AddComponent<Talker>();
        talker.label = "first";
        talker.part = new GameObject("part").transform;
        talker.part.parent = box.transform;
        talker.Touch();
        var copy = Instantiate(talker);
        copy.label = "copy";
        copy.numbers.Add(1);
        Note("asleep", talker.numbers.Count, talker.part.gameObject.activeSelf, talker.part.gameObject.activeInHierarchy);
        copy.gameObject.SetActive(true);
        Destroy(copy.gameObject);
        Destroy(box);
        Note("doomed", copy != null);
    }

    static void TwoTickers()
    {
        new GameObject("a").AddComponent<Ticker>();
        new GameObject("b").AddComponent<Ticker>();
    }

    static void Steps() => new GameObject().AddComponent<Stepper>();
    static void AwakeThrows() => new GameObject().AddComponent<Broken>();
    void InvokeNothing() => Invoke("Nothing", 0);
    void EndOfFrame() => StartCoroutine(CountFrames());

    static IEnumerator CountFrames()
    {
        yield return null;
        var first = Time.frameCount;
        yield return new WaitForEndOfFrame();
        Note(Time.frameCount - first);
        yield return new WaitForEndOfFrame();
        Note(Time.frameCount - first);
    }

    static void Display()
    {
        var panel = (GameObject)Placeholders.Make(typeof(GameObject));
        var button = (RectTransform)panel.transform.Find("row/button");
        button.sizeDelta = new Vector2(3, 4);
        var levels = 0;
        for (var each = button.parent; each != null; each = each.parent) levels++;
        Note(((RectTransform)panel.transform.Find("row/button")).sizeDelta, levels < 10);
        Note(Fire.GetComponentInChildren<AudioSource>() != null, Fire.GetComponent<Container>() == null);
        Note(new GameObject().GetComponent<AudioSource>() == null);
    }

    [Serializable]
    class Saved
    {
        public string text;
        public float share = 2;
        public List<Vector2> points = new List<Vector2> { Vector2.up };
        public Dictionary<int, int> skipped = new Dictionary<int, int>();
    }

    static void Values()
    {
        Note(JsonUtility.ToJson(new Saved()), JsonUtility.FromJson<Saved>("{\"points\":[{\"x\":4}]}").points[0]);
        ColorUtility.TryParseHtmlString("#f80", out var orange);
        Color.RGBToHSV(orange, out var hue, out var saturation, out var value);
        Note(ColorUtility.ToHtmlStringRGB(Color.HSVToRGB(hue, saturation, value)), LayerMask.GetMask("piece", "item"));
        Note(Quaternion.LookRotation(Vector3.forward, Vector3.right) * Vector3.up == Vector3.right);
    }

    static void Keep() => DontDestroyOnLoad(kept = new GameObject());
    static void Lose() => lost = new GameObject();
    static void Survivors() => Note(kept != null, lost != null);

    static void DestroyByUnity() => Destroy(Fire.gameObject);
    static void DestroyByScene() => ZNetScene.instance.Destroy(Fire.gameObject);
    static void LookUp(string name) => Note(Prefab(name) != null, Prefab(name).GetComponent<Fireplace>().m_maxFuel > 0);

    static void MoveFire()
    {
        Fire.transform.position += Vector3.up;
        Note(Fire.transform.position.y - Fire.m_nview.GetZDO().GetPosition().y);
    }

    static GameObject lamp;

    [HarmonyPrefix, HarmonyPatch(typeof(ZNetScene), "Awake")]
    static void RegisterBefore(ZNetScene __instance)
    {
        __instance.m_prefabs.Add(AssetBundle.LoadFromMemory(new byte[0]).LoadAsset<GameObject>("assets/hatch.prefab"));
    }

    [HarmonyPostfix, HarmonyPatch(typeof(ZNetScene), "Awake")]
    static void RegisterAfter(ZNetScene __instance)
    {
        if (!lamp)
        {
            var shelf = new GameObject("shelf");
            shelf.SetActive(false);
            DontDestroyOnLoad(shelf);
            lamp = Instantiate(Prefab("fire_pit"), shelf.transform);
            lamp.name = "lamp";
            lamp.GetComponent<Fireplace>().m_maxFuel = 3;
        }
        if (!lamp.GetComponent<Lamp>()) lamp.AddComponent<Lamp>().colour = 5;
        __instance.m_namedPrefabs.Add("lamp".GetStableHashCode(), lamp);

        // Too late for this list alone.
        var unlisted = Instantiate(lamp, lamp.transform.parent);
        unlisted.name = "unlisted";
        __instance.m_prefabs.Add(unlisted);
    }
}
