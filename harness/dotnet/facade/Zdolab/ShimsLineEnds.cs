using System.Text;

namespace Zdolab.Shims;

/// A line ends with "\n" on every system. The length of a text decides when it arrives, and so the whole run.
public static partial class Calls
{
    const string LineEnd = "\n";

    public static string Environment_get_NewLine() => LineEnd;

    public static StringBuilder StringBuilder_AppendLine(StringBuilder builder) => builder.Append(LineEnd);

    public static StringBuilder StringBuilder_AppendLine(StringBuilder builder, string text) =>
        builder.Append(text).Append(LineEnd);

    /// The handler has already appended its text.
    public static StringBuilder StringBuilder_AppendLine(StringBuilder builder,
        ref StringBuilder.AppendInterpolatedStringHandler _) =>
        builder.Append(LineEnd);

    public static StringWriter StringWriter_New() => new() { NewLine = LineEnd };

    public static StringWriter StringWriter_New(StringBuilder builder) => new(builder) { NewLine = LineEnd };

    public static StringWriter StringWriter_New(IFormatProvider format) => new(format) { NewLine = LineEnd };
}
