using System.IO;

/// The expected values are what BepInEx 5.4.22 gave on Mono.
static class Settings
{
    public static string[][] Cases() => Try(typeof(Settings).GetMethods(AccessTools.all),
        method => Run(method, new ConfigFile(Path.Combine(Paths.ConfigPath, "cases", method.Name + ".cfg"), false)));

    static ConfigEntry<T> Bind<T>(ConfigFile file, T value, AcceptableValueBase acceptable = null) =>
        file.Bind("Section", "Key", value, new ConfigDescription("", acceptable));

    static void Reread<T>(ConfigFile file, T value, string text)
    {
        Bind(file, value).SetSerializedValue(text);
        Note(Bind(file, value).GetSerializedValue());
    }

    [Gives("25")]
    static void FloatWithComma(ConfigFile file) => Reread(file, 1f, "0,25");

    [Gives("1")]
    static void FloatOfLetters(ConfigFile file) => Reread(file, 1f, "x");

    [Gives("0.1234568")]
    static void FloatDigits(ConfigFile file) => Reread(file, 1f, "0.123456789");

    [Gives("NaN")]
    static void FloatNaN(ConfigFile file) => Reread(file, 1f, "NaN");

    [Gives("0.123456789012346")]
    static void DoubleDigits(ConfigFile file) => Reread(file, 1d, "0.12345678901234567");

    [Gives("25")]
    static void DoubleWithComma(ConfigFile file) => Reread(file, 1d, "0,25");

    [Gives("12")]
    static void LongWithSpaces(ConfigFile file) => Reread(file, 1L, " 12 ");

    [Gives("1")]
    static void ByteOverflow(ConfigFile file) => Reread(file, (byte)1, "300");

    [Gives("1")]
    static void IntWithPoint(ConfigFile file) => Reread(file, 1, "2.0");

    [Gives("true")]
    static void BoolInCapitals(ConfigFile file) => Reread(file, false, "TRUE");

    [Gives("false")]
    static void BoolAsNumber(ConfigFile file) => Reread(file, false, "1");

    [Gives("Monday")]
    static void EnumInLowerCase(ConfigFile file) => Reread(file, DayOfWeek.Sunday, "monday");

    [Gives("9")]
    static void EnumAsNumber(ConfigFile file) => Reread(file, DayOfWeek.Sunday, "9");

    [Gives("Read, Delete")]
    static void Flags(ConfigFile file) => Reread(file, FileShare.None, "Read, Delete");

    [Gives("a\\nb")]
    static void EscapedText(ConfigFile file) => Reread(file, "", @"a\nb");

    [Gives("C:\\new\\t")]
    static void WindowsPath(ConfigFile file) => Reread(file, "", @"C:\new\t");

    [Gives("True")]
    static void NullText(ConfigFile file) => Note(Bind<string>(file, null).Value == null);

    [Gives("ArgumentException")]
    static void KeyWithSpace(ConfigFile file) => file.Bind("Section", " Key", 1);

    [Gives("ArgumentException")]
    static void KeyWithEquals(ConfigFile file) => new ConfigDefinition("Section", "a=b");

    [Gives("ArgumentException")]
    static void SectionWithBracket(ConfigFile file) => file.Bind("[Section]", "Key", 1);

    [Gives("1")]
    static void NoSection(ConfigFile file) => Note(file.Bind("", "Key", 1).Value);

    [Gives("True")]
    static void BoundTwice(ConfigFile file) => Note(Bind(file, 1) == Bind(file, 2));

    [Gives("InvalidCastException")]
    static void BoundAsTwoTypes(ConfigFile file) => Note(Bind(file, 1), Bind(file, "text"));

    [Gives("ArgumentException")]
    static void ListType(ConfigFile file) => Bind(file, new List<int>());

    [Gives("ArgumentException")]
    static void CharType(ConfigFile file) => Bind(file, 'x');

    [Gives("ArgumentException")]
    static void EmptyRange(ConfigFile file) => new AcceptableValueRange<int>(1, 1);

    [Gives("ArgumentException")]
    static void ReversedRange(ConfigFile file) => new AcceptableValueRange<double>(5, 1);

    [Gives("ArgumentException")]
    static void RangeOfAnotherType(ConfigFile file) => Bind(file, 1f, new AcceptableValueRange<int>(0, 5));

    [Gives("5")]
    static void DefaultIsClamped(ConfigFile file) => Note(Bind(file, 50, new AcceptableValueRange<int>(0, 5)).Value);

    [Gives("0")]
    static void NaNIsLowest(ConfigFile file)
    {
        Bind(file, 1f, new AcceptableValueRange<float>(0, 5)).Value = float.NaN;
        Note(Bind(file, 1f).Value);
    }

    [Gives("first")]
    static void OutsideAList(ConfigFile file)
    {
        Bind(file, "second", new AcceptableValueList<string>("first", "second")).Value = "third";
        Note(Bind(file, "").Value);
    }

    [Gives("InvalidCastException")]
    static void BoxedAsAnotherType(ConfigFile file) => Bind(file, 1f).BoxedValue = 2;

    [Gives("2")]
    static void OnlyAChangeIsTold(ConfigFile file)
    {
        var entry = Bind(file, 1);
        entry.SettingChanged += (_, _) => Note(entry.Value);
        entry.Value = 1;
        entry.Value = 2;
    }

    [Gives("file bound file entry")]
    static void OrderOfListeners(ConfigFile file)
    {
        file.SettingChanged += (_, _) => Note("file");
        Bind(file, 1).SettingChanged += (_, _) => Note("entry");
        Note("bound");
        Bind(file, 1).Value = 2;
    }

    [Gives("changed reloaded 1")]
    static void ReloadUndoesAnUnsavedChange(ConfigFile file)
    {
        var entry = Bind(file, 1);
        file.SaveOnConfigSet = false;
        entry.Value = 2;
        entry.SettingChanged += (_, _) => Note("changed");
        file.ConfigReloaded += (_, _) => Note("reloaded");
        file.Reload();
        Note(entry.Value);
    }

    [Gives("True")]
    static void TheModReadsTheFile(ConfigFile file)
    {
        Bind(file, 4);
        Note(File.ReadAllLines(file.ConfigFilePath).Contains("Key = 4"));
    }

    [Gives("9")]
    static void TheModWritesTheFile(ConfigFile file)
    {
        var entry = Bind(file, 1);
        File.WriteAllText(file.ConfigFilePath, "[Section]\nKey = 9\n");
        file.Reload();
        Note(entry.Value);
    }
}
