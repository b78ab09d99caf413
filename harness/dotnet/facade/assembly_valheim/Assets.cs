using UnityEngine;
using Zdolab;

namespace SoftReferenceableAssets
{
    public enum LoadResult { Succeeded, Failed, Aborted }

    public readonly record struct AssetID
    {
        internal string Digits { get; init; }

        public bool IsValid => Digits != null;

        public static bool TryParse(string s, out AssetID result)
        {
            result = s is { Length: 32 } && s.All(char.IsAsciiHexDigit) ? new() { Digits = s.ToLowerInvariant() } : default;
            return result.IsValid;
        }

        public override string ToString() => Digits ?? new('0', 32);
    }

    /// An asset that zdolab's manifest lacks is a placeholder, and is not counted.
    public struct SoftReference<T>(AssetID assetID) where T : UnityEngine.Object
    {
        public AssetID m_assetID = assetID;

        readonly string Id => m_assetID.ToString();
        readonly bool IsListed => AssetModel.NameOf(Id) != null;

        public readonly bool IsValid => m_assetID.IsValid;
        public readonly string Name => AssetModel.NameOf(Id) ?? "";
        public readonly bool IsLoaded => !IsListed || AssetModel.IsLoaded(Id);

        public readonly T Asset
        {
            get
            {
                if (IsListed) return IsLoaded ? AssetModel.ObjectOf(Id) as T ?? Unbacked.Placeholder<T>() : null;
                if (!Open.IsInert(typeof(T))) Emulator.NoteGap($"the asset {Id}");
                return Unbacked.Placeholder<T>();
            }
        }

        public readonly LoadResult Load()
        {
            if (IsListed) AssetModel.Load(Id);
            return LoadResult.Succeeded;
        }

        public readonly void LoadAsync()
        {
            if (IsListed) AssetModel.LoadAsync(Id);
        }

        public readonly void HoldReference()
        {
            if (IsListed) AssetModel.HoldReference(Id);
        }

        public readonly void Release()
        {
            if (IsListed) AssetModel.Release(Id);
        }
    }
}

public partial class ZoneSystem
{
    public partial class ZoneLocation
    {
        [Forwarded] public SoftReferenceableAssets.SoftReference<GameObject> m_prefab;

        public SoftReferenceableAssets.SoftReference<GameObject> get_m_prefab() => new(new() { Digits = AssetDigits });

        public ref SoftReferenceableAssets.SoftReference<GameObject> ref_m_prefab()
        {
            m_prefab = get_m_prefab();
            return ref m_prefab;
        }
    }
}
