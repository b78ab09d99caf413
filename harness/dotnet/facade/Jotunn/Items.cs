using Jotunn.Configs;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;
using Zdolab;

namespace Jotunn.Entities
{
    public class CustomItem(GameObject itemPrefab, bool fixReference) : CustomEntity
    {
        public CustomItem(GameObject itemPrefab, bool fixReference, ItemConfig itemConfig) : this(itemPrefab, fixReference)
        {
            if (!itemPrefab) return;
            itemConfig.Apply(itemPrefab);
            if (itemConfig.GetRecipe() is { } recipe) Recipe = new(recipe, true, true);
        }

        public CustomItem(string name, bool addZNetView) : this(Empty(name, addZNetView), false) { }
        public CustomItem(string name, bool addZNetView, ItemConfig itemConfig)
            : this(Empty(name, addZNetView), false, itemConfig) { }
        public CustomItem(string name, string basePrefabName)
            : this(PrefabManager.Instance.CreateClonedPrefab(name, basePrefabName), false) { }

        public CustomItem(string name, string basePrefabName, ItemConfig itemConfig)
            : this(PrefabManager.Instance.CreateClonedPrefab(name, basePrefabName), false, itemConfig) { }

        public CustomItem(AssetBundle assetBundle, string assetName, bool fixReference, ItemConfig itemConfig)
            : this(assetBundle.LoadAsset<GameObject>(assetName), fixReference, itemConfig) { }

        static GameObject Empty(string name, bool addZNetView)
        {
            var made = PrefabManager.Instance.CreateEmptyPrefab(name, addZNetView);
            made?.AddComponent<ItemDrop>().get_m_itemData().get_m_shared().set_m_name(name);
            return made;
        }

        public GameObject ItemPrefab { get; } = itemPrefab;
        public ItemDrop ItemDrop { get; } = itemPrefab?.GetComponent<ItemDrop>();
        public CustomRecipe Recipe { get; set; }
        public bool FixReference { get; set; } = fixReference;

        public bool IsValid() => ItemPrefab && ItemDrop;
        public static bool IsCustomItem(string prefabName) => ItemManager.Instance.GetItem(prefabName) is not null;
        public override string ToString() => ItemPrefab ? ItemPrefab.name : "";
    }

    public class CustomStatusEffect(StatusEffect statusEffect, bool fixReference) : CustomEntity
    {
        public StatusEffect StatusEffect { get; } = statusEffect;
        public bool FixReference { get; set; } = fixReference;

        public bool IsValid() => StatusEffect && StatusEffect.name != "";
        public override string ToString() => StatusEffect ? StatusEffect.name : "";
    }

    public class CustomRecipe(Recipe recipe, bool fixReference, bool fixRequirementReferences) : CustomEntity
    {
        public CustomRecipe(RecipeConfig recipeConfig) : this(recipeConfig.GetRecipe(), true, true) { }

        public Recipe Recipe { get; } = recipe;
        public bool FixReference { get; set; } = fixReference;
        public bool FixRequirementReferences { get; set; } = fixRequirementReferences;

        public bool IsValid() => Recipe && Recipe.get_m_item();
        public override string ToString() => Recipe ? Recipe.name : "";
    }
}

namespace Jotunn.Managers
{
    public class ItemManager
    {
        readonly OrderedDictionary<string, CustomItem> items = [];
        readonly OrderedDictionary<string, CustomRecipe> recipes = [];
        readonly OrderedDictionary<string, StatusEffect> effects = [];
        readonly List<CustomItemConversion> conversions = [];
        readonly ModEvent<Action> inMenu = new("OnItemsRegisteredFejd"), inWorld = new("OnItemsRegistered");

        public ItemManager()
        {
            Stages.After("ObjectDB.copy_other_db", RegisterItems, int.MaxValue, Main.Id);
            Stages.After("ObjectDB.copy_other_db", () => inMenu.Raise(each => each()), Stages.Last, Main.Id);
            Stages.Before("ObjectDB.awake", InAWorld(RegisterAll), mod: Main.Id);
            Stages.After("ObjectDB.awake", InAWorld(() => inWorld.Raise(each => each())), Stages.Last, Main.Id);
        }

        /// The menu has an ObjectDB too.
        internal static Action InAWorld(Action action) => () =>
        {
            if (ZNetScene.instance) action();
        };

        public static ItemManager Instance => Process.State<ItemManager>();

        public static event Action OnVanillaItemsAvailable
        {
            add => PrefabManager.OnVanillaPrefabsAvailable += value;
            remove => PrefabManager.OnVanillaPrefabsAvailable -= value;
        }

        public static event Action OnItemsRegisteredFejd
        {
            add => Instance.inMenu.Add(value);
            remove => Instance.inMenu.Remove(value);
        }

        public static event Action OnItemsRegistered
        {
            add => Instance.inWorld.Add(value);
            remove => Instance.inWorld.Remove(value);
        }

        public bool AddItem(CustomItem customItem)
        {
            if (!customItem.IsValid()) return Logger.Refuse($"Custom item {customItem} is not valid");
            if (!items.TryAdd(customItem.ToString(), customItem))
                return Logger.Refuse($"Custom item {customItem} already added");
            if (!PrefabManager.Instance.TryAdd(new(customItem.ItemPrefab, false))) return false;
            if (customItem.Recipe is not null) AddRecipe(customItem.Recipe);
            return true;
        }

        public CustomItem GetItem(string itemName) => items.GetValueOrDefault(itemName);
        public void RemoveItem(CustomItem item) => RemoveItem(item.ToString());

        public void RemoveItem(string itemName)
        {
            if (!items.Remove(itemName, out var item)) return;
            PrefabManager.Instance.RemovePrefab(itemName);
            if (item.Recipe is not null) RemoveRecipe(item.Recipe);
        }

        public bool AddRecipe(CustomRecipe customRecipe) => !customRecipe.IsValid()
            ? Logger.Refuse($"Custom recipe {customRecipe} is not valid")
            : recipes.TryAdd(customRecipe.ToString(), customRecipe)
                || Logger.Refuse($"Custom recipe {customRecipe} already added");

        public CustomRecipe GetRecipe(string recipeName) => recipes.GetValueOrDefault(recipeName);
        public void RemoveRecipe(string recipeName) => recipes.Remove(recipeName);
        public void RemoveRecipe(CustomRecipe recipe) => RemoveRecipe(recipe.ToString());

        public bool AddStatusEffect(CustomStatusEffect customStatusEffect) =>
            customStatusEffect.IsValid() && effects.TryAdd(customStatusEffect.ToString(), customStatusEffect.StatusEffect)
            || Logger.Refuse($"Custom status effect {customStatusEffect} is not valid, or already added");

        public bool AddItemConversion(CustomItemConversion itemConversion)
        {
            if (!itemConversion.IsValid()) return Logger.Refuse($"Custom item conversion {itemConversion} is not valid");
            conversions.Add(itemConversion);
            return true;
        }

        public bool RemoveItemConversion(CustomItemConversion itemConversion) => conversions.Remove(itemConversion);

        public void RegisterItemInObjectDB(GameObject prefab)
        {
            if (!CustomPrefab.IsCustomPrefab(prefab.name)) PrefabManager.Instance.AddPrefab(prefab);
            PrefabManager.Instance.RegisterToZNetScene(prefab);
            Model.RegisterItem(prefab);
        }

        void RegisterItems()
        {
            foreach (var each in items.Values.Where(each => each.IsValid())) Model.RegisterItem(each.ItemPrefab);
        }

        void RegisterAll()
        {
            RegisterItems();
            foreach (var each in recipes.Values) Model.RegisterRecipe(each.Recipe);
            foreach (var each in conversions) each.Register();
            if (effects.Count > 0)
                ObjectDB.instance.set_m_StatusEffects([.. ObjectDB.instance.get_m_StatusEffects().Union(effects.Values)]);
        }
    }
}
