using System.Text.Json;
using BepInEx;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;
using Zdolab;

namespace Jotunn.Entities
{
    [Inert]
    public class CustomLocalization : CustomEntity
    {
        readonly Dictionary<string, Dictionary<string, string>> languages = [];

        public CustomLocalization() { }
        public CustomLocalization(BepInPlugin sourceMod) => SourceMod = sourceMod;

        public IEnumerable<string> GetLanguages() => languages.Keys;
        public IReadOnlyDictionary<string, string> GetTranslations(in string language) =>
            languages.GetValueOrDefault(language) ?? [];
        public bool Contains(in string language, in string token) => GetTranslations(language).ContainsKey(token.TrimStart('$'));
        public void AddTranslation(in string token, string translation) =>
            AddTranslation(LocalizationManager.DefaultLanguage, token, translation);

        public void AddTranslation(in string language, in string token, string translation)
        {
            languages.TryAdd(language, []);
            languages[language][token.TrimStart('$')] = translation;
        }

        public void AddTranslation(in string language, Dictionary<string, string> tokenValue)
        {
            foreach (var (token, text) in tokenValue) AddTranslation(language, token, text);
        }

        public void AddJsonFile(string language, string fileContent)
        {
            try
            {
                var lenient = new JsonSerializerOptions
                {
                    AllowTrailingCommas = true, ReadCommentHandling = JsonCommentHandling.Skip,
                };
                AddTranslation(language, JsonSerializer.Deserialize<Dictionary<string, string>>(fileContent ?? "", lenient));
            }
            catch (JsonException)
            {
                Logger.LogWarning($"Could not read the {language} translations");
            }
        }

        public string TryTranslate(string word) => word is ['$', .. var token]
            ? GetTranslations(LocalizationManager.DefaultLanguage).GetValueOrDefault(token, $"[{token}]")
            : word;
    }
}

namespace Jotunn.Managers
{
    /// Every player reads English.
    [Inert]
    public class LocalizationManager
    {
        public const char TokenFirstChar = '$';
        public const string DefaultLanguage = "English";

        readonly Dictionary<string, CustomLocalization> byMod = [];
        readonly ModEvent<Action> added = new("OnLocalizationAdded");

        public LocalizationManager() => Stages.After("FejdStartup.setup_gui", () => added.Raise(each => each()), mod: Main.Id);

        public static LocalizationManager Instance => Process.State<LocalizationManager>();

        public static event Action OnLocalizationAdded
        {
            add => Instance.added.Add(value);
            remove => Instance.added.Remove(value);
        }

        public bool AddLocalization(CustomLocalization customLocalization) =>
            byMod.TryAdd(Model.CallerGuid(), customLocalization);

        public CustomLocalization GetLocalization()
        {
            AddLocalization(new());
            return byMod[Model.CallerGuid()];
        }

        public string TryTranslate(string word) =>
            (byMod.Values.FirstOrDefault(each => each.Contains(DefaultLanguage, word)) ?? new()).TryTranslate(word);
    }

    [Inert]
    public class GUIManager
    {
        public const int UILayer = 5;

        readonly ModEvent<Action> available = new("OnCustomGUIAvailable");
        GameObject front, back;

        public GUIManager()
        {
            if (IsHeadless()) return;
            Stages.After("FejdStartup.setup_gui", Build, mod: Main.Id);
            Stages.After("Game.start", Build, mod: Main.Id);
        }

        void Build() => available.Raise(each => each());

        static GameObject Canvas() => IsHeadless() ? null : (GameObject)Placeholders.Make(typeof(GameObject));

        public static GUIManager Instance => Process.State<GUIManager>();
        public static GameObject CustomGUIFront => Instance.front ??= Canvas();
        public static GameObject CustomGUIBack => Instance.back ??= Canvas();

        public Color ValheimOrange = new(1, 0.631f, 0.235f);

        /// Raised as the menu or a world loads, except on a dedicated server.
        public static event Action OnCustomGUIAvailable
        {
            add => Instance.available.Add(value);
            remove => Instance.available.Remove(value);
        }

        public static bool IsHeadless() => Application.isBatchMode;
    }

    [Inert] public class KeyHintManager { public static KeyHintManager Instance => Process.State<KeyHintManager>(); }
    [Inert] public class MinimapManager { public static MinimapManager Instance => Process.State<MinimapManager>(); }
    [Inert] public class RenderManager { public static RenderManager Instance => Process.State<RenderManager>(); }
}

namespace Jotunn.Configs
{
    [Inert] public class KeyHintConfig;
    [Inert] public class LocalizationConfig;
}

namespace Jotunn.GUI
{
    [Inert] public class DragWindowCntrl : MonoBehaviour;
    [Inert] public class ColorPicker : MonoBehaviour;
}
