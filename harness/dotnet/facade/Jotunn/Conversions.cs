using Jotunn.Configs;
using Jotunn.Managers;
using UnityEngine;

namespace Jotunn.Configs
{
    public static class Smelters
    {
        public static string Smelter => "smelter";
        public static string BlastFurnace => "blastfurnace";
        public static string CharcoalKiln => "charcoal_kiln";
        public static string SpinningWheel => "piece_spinningwheel";
        public static string Windmill => "windmill";
        public static string EitrRefinery => "eitrrefinery";
    }

    public static class CookingStations
    {
        public static string CookingStation => "piece_cookingstation";
        public static string IronCookingStation => "piece_cookingstation_iron";
        public static string StoneOven => "piece_oven";
    }

    public abstract class ConversionConfig
    {
        public virtual string Station { get; set; }
        public string FromItem { get; set; }
        public string ToItem { get; set; }

        /// A station's prefab outlasts a world, and takes one conversion of each item.
        internal abstract void AddTo(GameObject station, ItemDrop from, ItemDrop to);
    }

    public class SmelterConversionConfig : ConversionConfig
    {
        public override string Station { get; set => field = Names.Internal(typeof(Smelters), value); } = Smelters.Smelter;

        internal override void AddTo(GameObject station, ItemDrop from, ItemDrop to)
        {
            var smelter = station.GetComponent<Smelter>();
            if (smelter.get_m_conversion().Exists(each => each.get_m_from() == from)) return;
            var added = new Smelter.ItemConversion();
            added.set_m_from(from);
            added.set_m_to(to);
            smelter.set_m_conversion([.. smelter.get_m_conversion(), added]);
        }
    }

    public class CookingConversionConfig : ConversionConfig
    {
        public float CookTime { get; set; } = 10;

        public override string Station
        {
            get;
            set => field = Names.Internal(typeof(CookingStations), value);
        } = CookingStations.CookingStation;

        internal override void AddTo(GameObject station, ItemDrop from, ItemDrop to)
        {
            var grill = station.GetComponent<CookingStation>();
            if (grill.get_m_conversion().Exists(each => each.get_m_from() == from)) return;
            var added = new CookingStation.ItemConversion();
            added.set_m_from(from);
            added.set_m_to(to);
            added.set_m_cookTime(CookTime);
            grill.set_m_conversion([.. grill.get_m_conversion(), added]);
        }
    }
}

namespace Jotunn.Entities
{
    public class CustomItemConversion(ConversionConfig config) : CustomEntity
    {
        public ConversionConfig Config { get; } = config;

        public bool IsValid() => Config is { Station.Length: > 0, FromItem.Length: > 0, ToItem.Length: > 0 };
        public override string ToString() => $"({Config?.Station}) {Config?.FromItem} -> {Config?.ToItem}";

        internal void Register()
        {
            static ItemDrop Item(string name) => PrefabManager.Instance.GetPrefab(name)?.GetComponent<ItemDrop>();
            if (PrefabManager.Instance.GetPrefab(Config.Station) is { } station)
                Config.AddTo(station, Item(Config.FromItem), Item(Config.ToItem));
        }
    }
}
