using Zdolab;

namespace UnityEngine;

public sealed partial class GameObject
{
    public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

    public Component AddComponent(Type componentType)
    {
        if (typeof(Transform).IsAssignableFrom(componentType)) return transform;
        foreach (var needed in componentType.GetCustomAttributes<RequireComponent>().SelectMany(each => each.Types))
            if (Present(needed) is null) AddComponent(needed);
        var added = Attach(componentType);
        if (!Usable.Node.IsLive) return added;
        if (added is MonoBehaviour { IsScript: true } script) script.SetActive(true);
        if (added.IsAttached || node.IsPlaced) return added;
        // A ZNetView makes the object an instance, which has components of its own.
        Refresh();
        return Present(componentType) ?? added;
    }

    /// Adds a component without waking it.
    internal Component Attach(Type type, string mod = "")
    {
        if (Kinds.IsScript(type)) return Scripts.Build(this, type, NewScript(mod));
        if (!Kinds.IsInert(type) && AddGameComponent(type.FullName) is { } emulated) return emulated;
        if (!Kinds.IsInert(type)) Emulator.NoteGap($"the component {type.Name}");
        return Take((Component)Placeholders.Construct(type));
    }

    internal Component Take(Component component)
    {
        (component.Owner, component.IsAttached) = (this, true);
        Node.Attached.Add(component);
        Dress();
        return component;
    }

    internal GameObject Show(Component component)
    {
        (Node.Shown ??= []).Add(component);
        return this;
    }

    internal IEnumerable<Component> ComponentsOf(Type type)
    {
        if (type.IsAssignableFrom(typeof(RectTransform)) && type.IsInstanceOfType(transform)) yield return transform;
        foreach (var each in Usable.GameComponents().Concat(node?.Shown ?? []).Concat(node?.Attached ?? []).Where(type.IsInstanceOfType).ToList())
            yield return each;
    }

    Component Present(Type type) => ComponentsOf(type).FirstOrDefault();

    /// What the real object may well have, where zdolab cannot know.
    Component Presumed(Type type)
    {
        var contents = node?.Contents ?? Contents.Emulated;
        if (contents == Contents.Known || type.IsAbstract || !type.IsSubclassOf(typeof(Component))) return null;
        if (typeof(Transform).IsAssignableFrom(type)) return null;
        if (Kinds.IsInert(type) || contents == Contents.Display && Kinds.IsUnknown(type))
            return Take((Component)Placeholders.Construct(type));
        if (contents == Contents.Unknown || node != null && IsFromBundle)
        {
            if (Kinds.IsScript(type)) return Placeholders.Furnish(this, type);
            if (!Node.IsLive) return Attach(type);
        }
        if (Kinds.IsUnknown(type)) Emulator.NoteGap($"whether an object has a {type.Name}");
        return null;
    }

    IEnumerable<GameObject> Downwards(bool includeInactive) =>
        Children.Select(each => each.Owner).Where(each => includeInactive || each.activeSelf)
            .SelectMany(each => each.Downwards(includeInactive)).Prepend(this);

    IEnumerable<GameObject> Upwards(bool includeInactive)
    {
        for (var each = this; each is not null; each = each.Parent)
            if (includeInactive || each == this || each.activeSelf) yield return each;
    }

    static Component[] Among(IEnumerable<GameObject> objects, Type type) =>
        [.. objects.SelectMany(each => each.ComponentsOf(type)).Distinct<Component>(ReferenceEqualityComparer.Instance)];

    Component FirstAmong(IEnumerable<GameObject> objects, Type type) =>
        objects.SelectMany(each => each.ComponentsOf(type)).FirstOrDefault() ?? Presumed(type);

    static T As<T>(Component found) => found is T typed ? typed : default;

    public Component GetComponent(Type type) => Present(type) ?? Presumed(type);
    public Component GetComponent(string type) =>
        ComponentsOf(typeof(Component)).FirstOrDefault(each => each.GetType().Name == type);
    public T GetComponent<T>() => As<T>(GetComponent(typeof(T)));
    public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) is not null;
    public bool TryGetComponent(Type type, out Component component) => (component = GetComponent(type)) is not null;
    public Component[] GetComponents(Type type) => [.. ComponentsOf(type)];
    public T[] GetComponents<T>() => [.. ComponentsOf(typeof(T)).Cast<T>()];
    public void GetComponents<T>(List<T> results) => Fill(results, GetComponents<T>());

    public Component GetComponentInChildren(Type type) => GetComponentInChildren(type, false);
    public Component GetComponentInChildren(Type type, bool includeInactive) => FirstAmong(Downwards(includeInactive), type);
    public T GetComponentInChildren<T>() => GetComponentInChildren<T>(false);
    public T GetComponentInChildren<T>(bool includeInactive) => As<T>(GetComponentInChildren(typeof(T), includeInactive));
    public Component[] GetComponentsInChildren(Type type) => GetComponentsInChildren(type, false);
    public Component[] GetComponentsInChildren(Type type, bool includeInactive) => Among(Downwards(includeInactive), type);
    public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);
    public T[] GetComponentsInChildren<T>(bool includeInactive) =>
        [.. GetComponentsInChildren(typeof(T), includeInactive).Cast<T>()];
    public void GetComponentsInChildren<T>(List<T> results) => GetComponentsInChildren(false, results);

    public void GetComponentsInChildren<T>(bool includeInactive, List<T> results) =>
        Fill(results, GetComponentsInChildren<T>(includeInactive));

    public Component GetComponentInParent(Type type) => GetComponentInParent(type, false);
    public Component GetComponentInParent(Type type, bool includeInactive) => FirstAmong(Upwards(includeInactive), type);
    public T GetComponentInParent<T>() => GetComponentInParent<T>(false);
    public T GetComponentInParent<T>(bool includeInactive) => As<T>(GetComponentInParent(typeof(T), includeInactive));
    public T[] GetComponentsInParent<T>() => GetComponentsInParent<T>(false);
    public T[] GetComponentsInParent<T>(bool includeInactive) => [.. Among(Upwards(includeInactive), typeof(T)).Cast<T>()];

    static void Fill<T>(List<T> results, T[] found)
    {
        results.Clear();
        results.AddRange(found);
    }
}

public partial class Component
{
    internal GameObject Owner;

    /// It is in its object's own list, and is none of the game's.
    internal bool IsAttached;

    /// A script that a mod made with `new` is on no object, and equals null.
    internal override bool Exists => IsAttached ? !IsGone : base.Exists && (RemoteHandle != 0 || !Kinds.IsScript(GetType()));

    /// Using a destroyed component's object throws, as in a built game.
    public GameObject gameObject
    {
        get
        {
            if (!Exists) throw new NullReferenceException();
            if (Owner is not null && (!ComesBack || Owner)) return Owner;
            Ahead.Stop();
            return RemoteHandle != 0
                ? Owner = HolderIn(Engine.OwnerOf(this)) : Placeholders.Object(GetType().Name).Take(this).Owner;
        }
    }

    /// The emulator keeps this one from scene to scene, where the game makes a new one on a new object.
    protected virtual bool ComesBack => false;

    /// The child of its networked object on which the game keeps it, if it does.
    protected virtual string HoldingChild => "";

    GameObject HolderIn(GameObject root)
    {
        if (HoldingChild is not { Length: > 0 } name || root.transform.Find(name) is not { } child) return root;
        return child.gameObject.Show(this);
    }

    public Transform transform => gameObject.transform;

    public override string name
    {
        get => gameObject.name;
        set => gameObject.name = value;
    }

    public string tag
    {
        get => gameObject.tag;
        set => gameObject.tag = value;
    }

    internal override void TearDown()
    {
        if (RemoteHandle != 0) Engine.Discard(this);
        if (IsAttached) Owner.Node.Attached.Remove(this);
        IsGone = RemoteHandle == 0 || IsAttached;
    }

    public bool CompareTag(string tag) => gameObject.CompareTag(tag);
    public void SendMessage(string methodName) => gameObject.SendMessage(methodName);
    public void SendMessage(string methodName, object value) => gameObject.SendMessage(methodName, value);
    public void SendMessage(string methodName, SendMessageOptions options) => gameObject.SendMessage(methodName);

    public Component GetComponent(Type type) => gameObject.GetComponent(type);
    public Component GetComponent(string type) => gameObject.GetComponent(type);
    public T GetComponent<T>() => gameObject.GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
    public bool TryGetComponent(Type type, out Component component) => gameObject.TryGetComponent(type, out component);
    public Component[] GetComponents(Type type) => gameObject.GetComponents(type);
    public T[] GetComponents<T>() => gameObject.GetComponents<T>();
    public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);
    public Component GetComponentInChildren(Type t) => gameObject.GetComponentInChildren(t);
    public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
    public T GetComponentInChildren<T>(bool includeInactive) => gameObject.GetComponentInChildren<T>(includeInactive);
    public Component[] GetComponentsInChildren(Type t) => gameObject.GetComponentsInChildren(t);
    public Component[] GetComponentsInChildren(Type t, bool includeInactive) =>
        gameObject.GetComponentsInChildren(t, includeInactive);
    public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();
    public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
    public void GetComponentsInChildren<T>(List<T> results) => gameObject.GetComponentsInChildren(results);
    public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) =>
        gameObject.GetComponentsInChildren(includeInactive, result);
    public Component GetComponentInParent(Type t) => gameObject.GetComponentInParent(t);
    public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
    public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
    public T[] GetComponentsInParent<T>() => gameObject.GetComponentsInParent<T>();
    public T[] GetComponentsInParent<T>(bool includeInactive) => gameObject.GetComponentsInParent<T>(includeInactive);
}

public partial class Behaviour
{
    bool isDisabled;

    public bool enabled
    {
        get => RemoteHandle == 0 ? !isDisabled : Engine.IsEnabled(this);
        set
        {
            isDisabled = !value;
            if (RemoteHandle != 0) Engine.SetEnabled(this, value);
        }
    }

    public bool isActiveAndEnabled => this && enabled && gameObject.activeInHierarchy;
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class RequireComponent : Attribute
{
    internal readonly Type[] Types;

    public RequireComponent(Type requiredComponent) => Types = [requiredComponent];
    public RequireComponent(Type requiredComponent, Type requiredComponent2) => Types = [requiredComponent, requiredComponent2];
}
