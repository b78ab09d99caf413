using Zdolab;

namespace UnityEngine;

/// How much of an object's contents is known, which decides what a search that finds nothing gives.
enum Contents
{
    /// All: a mod put it together.
    Known,
    /// The game's components, but not its models, lights and sounds.
    Emulated,
    /// Nothing. It stands for a part of the game's interface or of a model.
    Display,
    /// Nothing, and it may hold anything: a prefab of the game's that zdolab lacks.
    Unknown,
}

/// What C# knows of an object beyond what Python does.
sealed class Node
{
    public readonly List<Component> Attached = [];
    /// The game's components that belong on this child. The emulator has them on the networked object above it.
    public List<Component> Shown;
    public Transform Transform;
    public Contents Contents;
    public bool IsActive = true, IsLive, IsAsset, IsMortal, IsKept, IsPlaced, IsDressed, IsDying;
    public int? Layer;
    public string Tag = "Untagged";
}

public sealed partial class GameObject
{
    // Null for an instance or a prefab that has only been read.
    Node node;
    bool? isGamesPrefab;

    public GameObject()
    {
        if (RemoteHandle == 0) Create("New Game Object", Contents.Known).IsLive = true;
    }

    public GameObject(string name) => Create(name, Contents.Known).IsLive = true;

    public GameObject(string name, params Type[] components) : this(name)
    {
        foreach (var each in components) AddComponent(each);
    }

    internal GameObject(string name, Contents contents) => Create(name, contents);

    Node Create(string name, Contents contents)
    {
        Process.Current.Bind(this, Engine.NewObject(name ?? "").Value);
        Begin(contents);
        return node;
    }

    internal void Begin(Contents contents)
    {
        Hold(new() { Contents = contents, IsMortal = Engine.IsInWorld() }, isSpatial: false);
        Hierarchy.Made.Add(this);
    }

    internal Node Node
    {
        get
        {
            if (node != null) return node;
            Ahead.Stop();
            var isAsset = IsStoredAsAsset;
            var found = new Node { Contents = Contents.Emulated, IsAsset = isAsset, IsLive = !isAsset, IsPlaced = !isAsset };
            Hold(found, isSpatial: true);
            return node;
        }
    }

    void Hold(Node held, bool isSpatial)
    {
        node = held;
        // Any object may be part of an interface, whose code casts its transform.
        node.Transform = isSpatial ? new Transform() : new RectTransform();
        node.Transform.Owner = this;
        Anchor(_ =>
        {
            TearDown();
            return null;
        });
    }

    internal override bool Exists => !IsGone && !IsStandIn && (node != null || IsGamesPrefab || Engine.IsAlive(this));

    /// For an object with no node. Only C# destroys a prefab, and gives it a node first.
    bool IsGamesPrefab
    {
        get
        {
            if (isGamesPrefab is { } known) return known;
            Ahead.Stop();
            return (isGamesPrefab = IsStoredAsAsset).Value;
        }
    }

    /// It stands for a prefab that the game may not have. It equals null, and yet can be used.
    internal bool IsStandIn;

    internal bool IsAsset => node?.IsAsset ?? IsGamesPrefab;
    internal IReadOnlyList<Transform> Children => node?.Transform.Children ?? [];
    GameObject Parent => node?.Transform.Parent?.Owner;
    GameObject Usable => IsStandIn || Exists ? this : throw new NullReferenceException();

    public override string name
    {
        get => Usable.StoredName;
        set => Usable.StoredName = value ?? "";
    }

    public GameObject gameObject => this;
    public Transform transform => Usable.Node.Transform;
    public SceneManagement.Scene scene => transform.root.Owner.IsAsset ? default : SceneManagement.SceneManager.GetActiveScene();
    public bool isStatic { get; set; }
    public bool activeSelf => Usable.node?.IsActive ?? true;
    public bool activeInHierarchy => activeSelf && (Parent?.activeInHierarchy ?? !IsAsset);

    public int layer
    {
        get => node?.Layer ?? LayerMask.NameToLayer(UsualLayer);
        set => Node.Layer = value;
    }

    public string tag
    {
        get => node?.Tag ?? "Untagged";
        set => Node.Tag = value;
    }

    public bool CompareTag(string tag) => this.tag == tag;

    public void SetActive(bool value)
    {
        if (Usable.node?.IsActive == value && node.IsLive == activeInHierarchy && (value || !node.IsPlaced)) return;
        Ahead.Stop();
        if (!value && HasRecord) Emulator.NoteGap("stopping the game's components with GameObject.SetActive(false)");
        Node.IsActive = value;
        Refresh();
    }

    /// Wakes, resumes or suspends the object and all below it, if its place in the tree now asks for that.
    internal void Refresh()
    {
        if (IsGone) return;
        Node.IsLive = activeInHierarchy;
        var isSpent = node.IsLive && !node.IsPlaced && WakeTool(node.Transform.position);
        if (node.IsLive && !node.IsPlaced && !isSpent) WakeRecord(node.Transform.position, node.Transform.eulerAngles, Adopt);
        foreach (var script in node.Attached.OfType<MonoBehaviour>().ToList()) script.SetActive(node.IsLive);
        foreach (var child in Children.ToList()) child.Owner.Refresh();
        if (!isSpent) return;
        SetActive(false);
        Destroy(this);
    }

    object Adopt(object[] _)
    {
        (node.IsPlaced, node.IsMortal) = (true, false);
        Hierarchy.Made.Remove(this);
        return null;
    }

    internal void KeepOnLoad() => Node.IsKept = true;

    /// What is added to a prefab must be copied to each of its instances.
    internal void Dress()
    {
        if (!Node.IsDressed) NoteDressed();
        node.IsDressed = true;
    }

    internal override void TearDown()
    {
        if (Node.IsDying) return;
        node.IsDying = true;
        foreach (var script in node.Attached.OfType<MonoBehaviour>().ToList()) script.TearDown();
        foreach (var child in Children.ToList()) child.Owner.TearDown();
        Engine.Discard(this);
        foreach (var each in node.Attached) each.IsGone = true;
        node.Transform.Detach();
        IsGone = node.Transform.IsGone = true;
        Hierarchy.Made.Remove(this);
    }

    public static GameObject CreatePrimitive(PrimitiveType type)
    {
        var made = new GameObject(type.ToString(), Contents.Emulated);
        made.Refresh();
        return made;
    }

    /// The game's scenery is not here, so a name that is not found gives a placeholder.
    public static GameObject Find(string name) =>
        FindObjectsOfType<GameObject>().FirstOrDefault(each => each.transform.HasPath(name))
        ?? Placeholders.Object(name.Split('/')[^1]);

    public void SendMessage(string methodName) => SendMessage(methodName, null);
    public void SendMessage(string methodName, SendMessageOptions options) => SendMessage(methodName, null);
    public void SendMessage(string methodName, object value, SendMessageOptions options) => SendMessage(methodName, value);

    public void SendMessage(string methodName, object value)
    {
        foreach (var script in GetComponents<MonoBehaviour>())
            if (Scripts.MethodOf(script.GetType(), methodName, value is null ? 0 : 1) is { } taking)
                Bridge.Invoke(taking, script, value is null ? [] : [value]);
    }
}
