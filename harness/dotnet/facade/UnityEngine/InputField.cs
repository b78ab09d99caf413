namespace TMPro;

public partial class TMP_InputField
{
    /// The console's and the chat's hold the line that is being sent.
    public virtual string text { get; set; } = "";
}
