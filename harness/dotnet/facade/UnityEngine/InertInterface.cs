// Unity's user interface, and its newer input devices.
// A class needs no members here: the linker supplies whichever a mod uses.
using Zdolab;

namespace UnityEngine.Events
{
    [Inert] public partial class UnityEventBase;
    [Inert] public partial class UnityEvent : UnityEventBase;
    [Inert] public partial class UnityEvent<T0> : UnityEventBase;
    [Inert] public partial class UnityEvent<T0, T1> : UnityEventBase;
}

namespace UnityEngine.EventSystems
{
    [Inert] public partial class UIBehaviour : MonoBehaviour;
    [Inert] public partial class EventTrigger : MonoBehaviour;
    [Inert] public partial class EventSystem : UIBehaviour;
    [Inert] public partial class BaseEventData;
    [Inert] public partial class PointerEventData : BaseEventData;
    [Inert] public interface IPointerEnterHandler;
    [Inert] public interface IPointerExitHandler;
    [Inert] public interface IPointerClickHandler;
    [Inert] public interface IPointerDownHandler;
    [Inert] public interface IPointerUpHandler;
    [Inert] public interface IBeginDragHandler;
    [Inert] public interface IDragHandler;
    [Inert] public interface IEndDragHandler;
    [Inert] public interface IScrollHandler;
    [Inert] public interface ISelectHandler;
    [Inert] public interface IDeselectHandler;
    [Inert] public enum EventTriggerType;
}

namespace UnityEngine.UI
{
    [Inert] public partial class Graphic : EventSystems.UIBehaviour;
    [Inert] public partial class Selectable : EventSystems.UIBehaviour;
    [Inert] public partial class LayoutGroup : EventSystems.UIBehaviour;
    [Inert] public partial class LayoutElement : EventSystems.UIBehaviour;
    [Inert] public partial class ContentSizeFitter : EventSystems.UIBehaviour;
    [Inert] public partial class AspectRatioFitter : EventSystems.UIBehaviour;
    [Inert] public partial class ScrollRect : EventSystems.UIBehaviour;
    [Inert] public partial class Mask : EventSystems.UIBehaviour;
    [Inert] public partial class RectMask2D : EventSystems.UIBehaviour;
    [Inert] public partial class CanvasScaler : EventSystems.UIBehaviour;
    [Inert] public partial class GraphicRaycaster : EventSystems.UIBehaviour;
    [Inert] public partial class ToggleGroup : EventSystems.UIBehaviour;
    [Inert] public partial class Shadow : EventSystems.UIBehaviour;
    [Inert] public partial class MaskableGraphic : Graphic;
    [Inert] public partial class Image : MaskableGraphic;
    [Inert] public partial class RawImage : MaskableGraphic;
    [Inert] public partial class Text : MaskableGraphic;
    [Inert] public partial class Button : Selectable;
    [Inert] public partial class Toggle : Selectable;
    [Inert] public partial class Slider : Selectable;
    [Inert] public partial class Scrollbar : Selectable;
    [Inert] public partial class InputField : Selectable;
    [Inert] public partial class Dropdown : Selectable;
    [Inert] public partial class GridLayoutGroup : LayoutGroup;
    [Inert] public partial class HorizontalLayoutGroup : LayoutGroup;
    [Inert] public partial class VerticalLayoutGroup : LayoutGroup;
    [Inert] public partial class Outline : Shadow;
    [Inert] public struct ColorBlock;
    [Inert] public struct SpriteState;
    [Inert] public struct Navigation;
    [Inert] public static partial class LayoutRebuilder;
    [Inert] public static partial class DefaultControls;

    public partial class Graphic
    {
        [Unbound] public Color color;
    }

    public partial class Image
    {
        [Unbound] public Sprite sprite;
    }

    public partial class Text
    {
        [Unbound] public string text;
    }
}

namespace TMPro
{
    [Inert] public partial class TMP_Text : UnityEngine.UI.MaskableGraphic;
    [Inert] public partial class TextMeshProUGUI : TMP_Text;
    [Inert] public partial class TextMeshPro : TMP_Text;
    [Inert] public partial class TMP_InputField : UnityEngine.UI.Selectable;
    [Inert] public partial class TMP_Dropdown : UnityEngine.UI.Selectable;
    [Inert] public partial class TMP_FontAsset : UnityEngine.Object;
    [Inert] public enum TextAlignmentOptions;
    [Inert] public enum HorizontalAlignmentOptions;
    [Inert] public enum VerticalAlignmentOptions;
    [Inert] public enum FontStyles;
    [Inert] public enum TextOverflowModes;
    [Inert] public enum TextWrappingModes;

    public partial class TMP_Text
    {
        [Unbound] public string text;
    }
}

namespace UnityEngine.InputSystem
{
    [Inert] public partial class Keyboard;
    [Inert] public partial class Mouse;
    [Inert] public partial class Gamepad;
    [Inert] public enum Key;
}
