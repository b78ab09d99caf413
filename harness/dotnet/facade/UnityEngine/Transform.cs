using System.Collections;

namespace UnityEngine;

public enum Space { World, Self }

public class Transform : Component, IEnumerable
{
    // Enough for any real search, and an end to a loop that asks for "slot1", "slot2" and so on.
    const int MostPresumedChildren = 200;

    internal readonly List<Transform> Children = [];
    internal Transform Parent;

    /// How many levels of the game's interface a placeholder is taken to have above it.
    internal int PresumedAncestors;

    Vector3 ownPosition;
    Quaternion ownRotation = Quaternion.identity;
    int presumedChildren;

    internal override bool Exists => !IsGone;

    /// Python knows where an instance is.
    bool IsPlaced => gameObject.Node.IsPlaced;

    public Transform parent
    {
        get
        {
            if (Parent is null && PresumedAncestors > 0)
                SetParent(Placeholders.Object("parent", PresumedAncestors - 1).transform);
            return gameObject.Node.Transform.Parent;
        }
        set => SetParent(value);
    }

    public Transform root => Parent?.root ?? this;
    public int childCount => Children.Count;
    public bool hasChanged { get; set; }

    public void SetParent(Transform p) => SetParent(p, true);

    public void SetParent(Transform parent, bool worldPositionStays)
    {
        if (parent && parent.IsChildOf(this)) return;
        var (wasAt, wasTurned) = (position, rotation);
        Join(parent ? parent : null);
        if (worldPositionStays && !IsPlaced) SetPositionAndRotation(wasAt, wasTurned);
        if (Owner.Node.IsLive != Owner.activeInHierarchy) Owner.Refresh();
    }

    internal void Join(Transform newParent)
    {
        Detach();
        (Parent, PresumedAncestors) = (newParent, 0);
        newParent?.Children.Add(this);
        newParent?.Owner.Dress();
    }

    internal void Detach()
    {
        Parent?.Children.Remove(this);
        Parent = null;
    }

    internal override void TearDown() => Debug.LogError("Can't destroy Transform component. Destroy the game object instead.");

    public void DetachChildren() => Children.ToList().ForEach(each => each.SetParent(null));
    public bool IsChildOf(Transform parent) => this == parent || Parent is not null && Parent.IsChildOf(parent);
    public int GetSiblingIndex() => Parent?.Children.IndexOf(this) ?? 0;
    public void SetAsFirstSibling() => SetSiblingIndex(0);
    public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);

    public void SetSiblingIndex(int index)
    {
        Parent?.Children.Remove(this);
        Parent?.Children.Insert(Math.Clamp(index, 0, Parent.Children.Count), this);
    }

    public IEnumerator GetEnumerator()
    {
        for (var index = 0; index < Children.Count; index++) yield return Children[index];
    }

    public Transform GetChild(int index)
    {
        while (index >= Children.Count && Presume($"child {Children.Count}") is not null) { }
        return index >= 0 && index < Children.Count
            ? Children[index]
            : throw new UnityException("Transform child out of bounds");
    }

    public Transform Find(string n) =>
        n.Split('/', StringSplitOptions.RemoveEmptyEntries).Aggregate(this, (above, step) =>
            step == ".." ? above?.parent : above?.Children.Find(each => each.name == step) ?? above?.Presume(step));

    Transform Presume(string name)
    {
        if (gameObject.Node.Contents == Contents.Known || presumedChildren++ >= MostPresumedChildren) return null;
        var child = Placeholders.Object(name, ancestors: 0);
        child.IsFromBundle = Owner.IsFromBundle;
        child.Node.IsMortal = false;
        child.transform.SetParent(this, false);
        return child.transform;
    }

    internal bool HasPath(string path) => path.LastIndexOf('/') is var cut && name == path[(cut + 1)..]
        && (cut <= 0 || Parent is not null && Parent.HasPath(path[..cut]));

    public Vector3 localScale { get; set; } = Vector3.one;
    public Vector3 lossyScale => Vector3.Scale(Parent?.lossyScale ?? Vector3.one, localScale);

    public Vector3 position
    {
        get => IsPlaced ? Owner.StoredPosition : Parent?.TransformPoint(ownPosition) ?? ownPosition;
        set
        {
            if (IsPlaced) Owner.StoredPosition = value;
            else ownPosition = Parent?.InverseTransformPoint(value) ?? value;
        }
    }

    public Vector3 localPosition
    {
        get => IsPlaced ? Parent?.InverseTransformPoint(position) ?? position : ownPosition;
        set
        {
            if (IsPlaced) position = Parent?.TransformPoint(value) ?? value;
            else ownPosition = value;
        }
    }

    Quaternion Above => Parent?.rotation ?? Quaternion.identity;

    public Quaternion rotation
    {
        get => IsPlaced ? Quaternion.Euler(Owner.StoredRotation) : Above * ownRotation;
        set
        {
            if (IsPlaced) Owner.StoredRotation = value.eulerAngles;
            else ownRotation = Quaternion.Inverse(Above) * value;
        }
    }

    public Quaternion localRotation
    {
        get => IsPlaced ? Quaternion.Inverse(Above) * rotation : ownRotation;
        set => rotation = Above * value;
    }

    public Vector3 eulerAngles
    {
        get => IsPlaced ? Owner.StoredRotation : rotation.eulerAngles;
        set => rotation = Quaternion.Euler(value);
    }

    public Vector3 localEulerAngles
    {
        get => localRotation.eulerAngles;
        set => localRotation = Quaternion.Euler(value);
    }

    public Vector3 forward
    {
        get => rotation * Vector3.forward;
        set => rotation = Quaternion.LookRotation(value);
    }

    public Vector3 right
    {
        get => rotation * Vector3.right;
        set => rotation = Quaternion.FromToRotation(Vector3.right, value);
    }

    public Vector3 up
    {
        get => rotation * Vector3.up;
        set => rotation = Quaternion.FromToRotation(Vector3.up, value);
    }

    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
        (this.position, this.rotation) = (position, rotation);

    public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
        (this.localPosition, this.localRotation) = (localPosition, localRotation);

    public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
    public Vector3 TransformVector(Vector3 vector) => rotation * Vector3.Scale(vector, lossyScale);
    public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
    public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new(x, y, z));
    public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;
    public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - this.position);

    public Vector3 InverseTransformVector(Vector3 vector)
    {
        static float Undo(float scale) => scale == 0 ? 0 : 1 / scale;
        var scale = lossyScale;
        return Vector3.Scale(InverseTransformDirection(vector), new(Undo(scale.x), Undo(scale.y), Undo(scale.z)));
    }

    public void Translate(Vector3 translation) => Translate(translation, Space.Self);
    public void Translate(float x, float y, float z) => Translate(new(x, y, z));

    public void Translate(Vector3 translation, Space relativeTo) =>
        position += relativeTo == Space.Self ? TransformDirection(translation) : translation;

    public void Rotate(Vector3 eulers) => Rotate(eulers, Space.Self);
    public void Rotate(float xAngle, float yAngle, float zAngle) => Rotate(new Vector3(xAngle, yAngle, zAngle));
    public void Rotate(Vector3 axis, float angle) => rotation *= Quaternion.AngleAxis(angle, axis);

    public void Rotate(Vector3 eulers, Space relativeTo) =>
        rotation = relativeTo == Space.Self ? rotation * Quaternion.Euler(eulers) : Quaternion.Euler(eulers) * rotation;

    public void RotateAround(Vector3 point, Vector3 axis, float angle)
    {
        var turn = Quaternion.AngleAxis(angle, axis);
        SetPositionAndRotation(point + turn * (position - point), turn * rotation);
    }

    public void LookAt(Transform target) => LookAt(target.position);
    public void LookAt(Vector3 worldPosition) => forward = worldPosition - position;
}

/// It keeps what is set. Nothing is laid out.
[Zdolab.Inert]
public sealed class RectTransform : Transform
{
    public enum Axis { Horizontal, Vertical }
    public enum Edge { Left, Right, Top, Bottom }

    public Vector2 anchorMin { get; set; }
    public Vector2 anchorMax { get; set; }
    public Vector2 anchoredPosition { get; set; }
    public Vector3 anchoredPosition3D { get; set; }
    public Vector2 offsetMin { get; set; }
    public Vector2 offsetMax { get; set; }
    public Vector2 pivot { get; set; } = new(0.5f, 0.5f);
    public Vector2 sizeDelta { get; set; } = new(100, 100);
    public Rect rect => new(-pivot * sizeDelta, sizeDelta);
}

public class UnityException(string message) : Exception(message);
