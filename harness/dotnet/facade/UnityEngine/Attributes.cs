// Attributes for the editor and for IDEs. They have no effect in the game either.
namespace UnityEngine
{
    public sealed class SerializeField : Attribute;
    public sealed class HideInInspector : Attribute;
    public sealed class DisallowMultipleComponent : Attribute;
    public sealed class HeaderAttribute(string header) : Attribute;
    public sealed class TooltipAttribute(string tooltip) : Attribute;
    public sealed class RangeAttribute(float min, float max) : Attribute;
}

namespace JetBrains.Annotations
{
    public sealed class UsedImplicitlyAttribute : Attribute;
    public sealed class MeansImplicitUseAttribute : Attribute;
    public sealed class PublicAPIAttribute : Attribute;
    public sealed class CanBeNullAttribute : Attribute;
    public sealed class NotNullAttribute : Attribute;
    public sealed class PureAttribute : Attribute;
}
