using Zdolab;

public delegate void PopupButtonCallback();

[Inert]
public partial class PopupBase
{
    internal string Words = "";
    internal PopupButtonCallback Yes, No;
}

public partial class YesNoPopup : PopupBase
{
    public YesNoPopup(string header, string text, PopupButtonCallback yesCallback, PopupButtonCallback noCallback,
        bool localizeText = true) => (Words, Yes, No) = ($"{header}: {text}", yesCallback, noCallback);
}

public partial class WarningPopup : PopupBase
{
    public WarningPopup(string header, string text, PopupButtonCallback okCallback, bool localizeText = true) =>
        (Words, Yes, No) = ($"{header}: {text}", okCallback, okCallback);
}

/// The `answer` verb presses the buttons of the topmost one.
public partial class UnifiedPopup
{
    public static void Push(PopupBase popup) =>
        Open(popup.Words, Bridge.Wrap((bool yes) => (yes ? popup.Yes : popup.No)?.Invoke()));
}
