using Jotunn.Configs;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;
using Zdolab;

namespace Jotunn.Entities
{
    public class CustomPiece(GameObject piecePrefab, string pieceTable, bool fixReference) : CustomEntity
    {
        public CustomPiece(GameObject piecePrefab, bool fixReference, PieceConfig pieceConfig)
            : this(piecePrefab, pieceConfig.PieceTable, fixReference)
        {
            if (piecePrefab) pieceConfig.Apply(piecePrefab);
            Category = pieceConfig.Category;
        }

        public CustomPiece(GameObject piecePrefab, PieceConfig pieceConfig) : this(piecePrefab, false, pieceConfig) { }

        public CustomPiece(AssetBundle assetBundle, string assetName, string pieceTable, bool fixReference)
            : this(assetBundle.LoadAsset<GameObject>(assetName), pieceTable, fixReference) { }

        public CustomPiece(AssetBundle assetBundle, string assetName, PieceConfig pieceConfig)
            : this(assetBundle, assetName, false, pieceConfig) { }

        public CustomPiece(AssetBundle assetBundle, string assetName, bool fixReference, PieceConfig pieceConfig)
            : this(assetBundle.LoadAsset<GameObject>(assetName), fixReference, pieceConfig) { }

        public CustomPiece(string name, bool addZNetView, string pieceTable)
            : this(Empty(name, addZNetView), pieceTable, false) { }
        public CustomPiece(string name, bool addZNetView, PieceConfig pieceConfig)
            : this(Empty(name, addZNetView), pieceConfig) { }

        public CustomPiece(string name, string baseName, string pieceTable)
            : this(PrefabManager.Instance.CreateClonedPrefab(name, baseName), pieceTable, false) { }

        public CustomPiece(string name, string baseName, PieceConfig pieceConfig)
            : this(PrefabManager.Instance.CreateClonedPrefab(name, baseName), pieceConfig) { }

        static GameObject Empty(string name, bool addZNetView)
        {
            var made = PrefabManager.Instance.CreateEmptyPrefab(name, addZNetView);
            made?.AddComponent<Piece>().set_m_name(name);
            return made;
        }

        public GameObject PiecePrefab { get; } = piecePrefab;
        public Piece Piece { get; } = piecePrefab?.GetComponent<Piece>();
        public string PieceTable { get; set; } = pieceTable;
        public string Category { get; set; }
        public bool FixReference { get; set; } = fixReference;

        public bool IsValid() => PiecePrefab && Piece && !string.IsNullOrEmpty(PieceTable);
        public static bool IsCustomPiece(string prefabName) => PieceManager.Instance.GetPiece(prefabName) is not null;
        public override string ToString() => PiecePrefab ? PiecePrefab.name : "";
    }

    public class CustomPieceTable : CustomEntity
    {
        public CustomPieceTable(string name, PieceTableConfig config)
        {
            PieceTable = Model.NewPieceTable();
            PieceTable.name = name;
            Categories = config?.CustomCategories ?? [];
        }

        public CustomPieceTable(GameObject pieceTablePrefab) : this(pieceTablePrefab.name, null) { }
        public CustomPieceTable(GameObject pieceTablePrefab, PieceTableConfig config) : this(pieceTablePrefab.name, config) { }
        public CustomPieceTable(AssetBundle assetBundle, string assetName, PieceTableConfig config) : this(assetName, config) { }

        public PieceTable PieceTable { get; }
        public GameObject PieceTablePrefab => PieceTable.gameObject;
        public string[] Categories { get; set; }

        public bool IsValid() => PieceTable;
        public override string ToString() => PieceTable.name;
    }
}

namespace Jotunn.Managers
{
    public class PieceManager
    {
        readonly OrderedDictionary<string, CustomPiece> pieces = [];
        readonly OrderedDictionary<string, PieceTable> tables = [];
        readonly List<string> categories = [];
        readonly ModEvent<Action> registered = new("OnPiecesRegistered");

        public PieceManager()
        {
            foreach (var (tool, table) in PieceTables.GetNames()) tables[table] = Model.PieceTableOf(tool);
            Stages.After("ObjectDB.awake", ItemManager.InAWorld(RegisterAll), mod: Main.Id);
            Stages.After("ObjectDB.awake", ItemManager.InAWorld(() => registered.Raise(each => each())), Stages.Last, Main.Id);
        }

        public static PieceManager Instance => Process.State<PieceManager>();

        /// Raised each time a world loads.
        public static event Action OnPiecesRegistered
        {
            add => Instance.registered.Add(value);
            remove => Instance.registered.Remove(value);
        }

        public bool AddPiece(CustomPiece customPiece)
        {
            if (!customPiece.IsValid()) return Logger.Refuse($"Custom piece {customPiece} is not valid");
            if (!pieces.TryAdd(customPiece.ToString(), customPiece))
                return Logger.Refuse($"Custom piece {customPiece} already added");
            if (customPiece.PiecePrefab.layer == 0) customPiece.PiecePrefab.layer = LayerMask.NameToLayer("piece");
            return PrefabManager.Instance.TryAdd(new(customPiece.PiecePrefab, false));
        }

        public CustomPiece GetPiece(string pieceName) => pieces.GetValueOrDefault(pieceName);
        public void RemovePiece(CustomPiece piece) => RemovePiece(piece.ToString());

        public void RemovePiece(string pieceName)
        {
            if (pieces.Remove(pieceName)) PrefabManager.Instance.RemovePrefab(pieceName);
        }

        public bool AddPieceTable(CustomPieceTable customPieceTable) =>
            tables.TryAdd(customPieceTable.ToString(), customPieceTable.PieceTable)
            || Logger.Refuse($"Piece table {customPieceTable} already added");

        public void AddPieceTable(GameObject prefab) => AddPieceTable(new CustomPieceTable(prefab));
        public void AddPieceTable(string name) => AddPieceTable(new CustomPieceTable(name, null));
        public PieceTable GetPieceTable(string name) => tables.GetValueOrDefault(PieceTables.GetInternalName(name));
        public List<PieceTable> GetPieceTables() => [.. tables.Values];

        public Piece.PieceCategory AddPieceCategory(string table, string name) => AddPieceCategory(name);

        public Piece.PieceCategory AddPieceCategory(string name)
        {
            if (GetPieceCategory(name) is null) categories.Add(name);
            return GetPieceCategory(name).Value;
        }

        public Piece.PieceCategory? GetPieceCategory(string name) =>
            Enum.TryParse(PieceCategories.GetInternalName(name), ignoreCase: true, out Piece.PieceCategory known) ? known
            : categories.Contains(name) ? Piece.PieceCategory.Max + 1 + categories.IndexOf(name) : null;

        void RegisterAll()
        {
            foreach (var each in pieces.Values.Where(each => each.IsValid()).ToList())
                if (GetPieceTable(each.PieceTable) is null)
                    Logger.Refuse($"Could not find PieceTable {each.PieceTable} for {each}");
                else
                    RegisterPieceInPieceTable(each.PiecePrefab, each.PieceTable);
        }

        public void RegisterPieceInPieceTable(GameObject prefab, string pieceTable, string category = null)
        {
            var table = GetPieceTable(pieceTable) ?? throw new Exception($"Could not find PieceTable {pieceTable}");
            if (!CustomPrefab.IsCustomPrefab(prefab.name) && !Model.FindPrefab(prefab.name))
                PrefabManager.Instance.AddPrefab(prefab);
            PrefabManager.Instance.RegisterToZNetScene(prefab);
            if (!string.IsNullOrEmpty(category)) prefab.GetComponent<Piece>().m_category = AddPieceCategory(category);
            var listed = table.get_m_pieces();
            if (!listed.Contains(prefab)) table.set_m_pieces([.. listed, prefab]);
        }
    }
}
