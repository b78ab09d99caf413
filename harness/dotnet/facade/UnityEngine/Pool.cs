namespace UnityEngine.Pool;

public partial class ObjectPool<T>(
    Func<T> createFunc, Action<T> actionOnGet = null, Action<T> actionOnRelease = null, Action<T> actionOnDestroy = null,
    bool collectionCheck = true, int defaultCapacity = 10, int maxSize = 10000) : IDisposable where T : class
{
    readonly Stack<T> idle = new(defaultCapacity);

    public int CountAll { get; private set; }
    public int CountInactive => idle.Count;
    public int CountActive => CountAll - CountInactive;

    public T Get()
    {
        if (!idle.TryPop(out var element))
        {
            element = createFunc();
            CountAll++;
        }
        actionOnGet?.Invoke(element);
        return element;
    }

    public void Release(T element)
    {
        if (collectionCheck && idle.Contains(element))
            throw new InvalidOperationException("Trying to release an object that has already been released to the pool.");
        actionOnRelease?.Invoke(element);
        if (idle.Count < maxSize)
        {
            idle.Push(element);
            return;
        }
        CountAll--;
        actionOnDestroy?.Invoke(element);
    }

    public void Clear()
    {
        foreach (var element in idle) actionOnDestroy?.Invoke(element);
        idle.Clear();
        CountAll = 0;
    }

    public void Dispose() => Clear();
}
