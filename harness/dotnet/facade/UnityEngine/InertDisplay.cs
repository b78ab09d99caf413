// Unity's display, sound and animation.
// A class needs no members here: the linker supplies whichever a mod uses.
using Zdolab;

namespace UnityEngine
{
    [Inert] public partial class Sprite : Object;
    [Inert] public partial class Texture : Object;
    [Inert] public partial class Material : Object;
    [Inert] public partial class Shader : Object;
    [Inert] public partial class Mesh : Object;
    [Inert] public partial class Font : Object;
    [Inert] public partial class AudioClip : Object;
    [Inert] public partial class AnimationClip : Object;
    [Inert] public partial class RuntimeAnimatorController : Object;
    [Inert] public partial class Texture2D : Texture;
    [Inert] public partial class RenderTexture : Texture;
    [Inert] public partial class AnimatorOverrideController : RuntimeAnimatorController;
    [Inert] public partial class Renderer : Component;
    [Inert] public partial class MeshFilter : Component;
    [Inert] public partial class ParticleSystem : Component;
    [Inert] public partial class LODGroup : Component;
    [Inert] public partial class Cloth : Component;
    [Inert] public partial class TextMesh : Component;
    [Inert] public partial class CanvasRenderer : Component;
    [Inert] public partial class MeshRenderer : Renderer;
    [Inert] public partial class SkinnedMeshRenderer : Renderer;
    [Inert] public partial class LineRenderer : Renderer;
    [Inert] public partial class SpriteRenderer : Renderer;
    [Inert] public partial class TrailRenderer : Renderer;
    [Inert] public partial class ParticleSystemRenderer : Renderer;

    [Inert]
    public partial class Camera : Behaviour
    {
        sealed class MainCamera { public Camera Camera; }

        /// It shows nothing, but mods measure from where it is.
        public static Camera main
        {
            get
            {
                var kept = Zdolab.Process.State<MainCamera>();
                if (!kept.Camera) kept.Camera = (Camera)Placeholders.Make(typeof(Camera));
                kept.Camera.transform.position = Engine.ViewPoint();
                return kept.Camera;
            }
        }
    }

    [Inert] public partial class Light : Behaviour;
    [Inert] public partial class Projector : Behaviour;
    [Inert]
    public partial class Animator : Behaviour
    {
        /// CRC-32.
        public static int StringToHash(string name) => (int)~System.Text.Encoding.UTF8.GetBytes(name).Aggregate(~0u, (sum, each) =>
            Enumerable.Range(0, 8).Aggregate(sum ^ each, (bits, _) => bits >> 1 ^ (bits & 1) * 0xEDB88320));
    }
    [Inert] public partial class Animation : Behaviour;
    [Inert] public partial class AudioSource : Behaviour;
    [Inert] public partial class AudioListener : Behaviour;
    [Inert] public partial class Canvas : Behaviour;
    [Inert] public partial class CanvasGroup : Behaviour;
    [Inert] public partial class MaterialPropertyBlock;
    [Inert] public partial class Gradient;
    [Inert] public partial class RectOffset;
    [Inert] public partial class GUIStyle;
    [Inert] public partial class GUIStyleState;
    [Inert] public partial class GUISkin;
    [Inert] public partial class GUIContent;
    [Inert] public partial class GUILayoutOption;
    [Inert] public partial class Event;
    [Inert] public static partial class GUI;
    [Inert] public static partial class GUILayout;
    [Inert] public static partial class GUIUtility;
    [Inert] public static partial class GUILayoutUtility;
    [Inert] public static partial class Graphics;
    [Inert] public static partial class GL;
    [Inert] public static partial class Screen;
    [Inert] public static partial class Cursor;
    [Inert] public static partial class QualitySettings;
    [Inert] public static partial class RenderSettings;
    [Inert] public static partial class ImageConversion;
    [Inert] public static partial class RectTransformUtility;
    [Inert] public static partial class Gizmos;
    [Inert] public enum TextureFormat;
    [Inert] public enum TextureWrapMode;
    [Inert] public enum FilterMode;
    [Inert] public enum RenderTextureFormat;
    [Inert] public enum RenderMode;
    [Inert] public enum TextAnchor;
    [Inert] public enum FontStyle;
    [Inert] public enum HorizontalWrapMode;
    [Inert] public enum VerticalWrapMode;
    [Inert] public enum CursorLockMode;
    [Inert] public enum EventType;
    [Inert] public enum ScaleMode;
    [Inert] public enum LightShadows;
    [Inert] public enum LightType;
    [Inert] public enum SpriteMeshType;

    public partial class AudioSource
    {
        public void Play() { }
        public void Stop() { }
        public void PlayOneShot(AudioClip clip) { }
        public static void PlayClipAtPoint(AudioClip clip, Vector3 position) { }
    }

    // These are declared for their types, which the code around them often needs.
    public partial class Texture
    {
        public int width { get; set; }
        public int height { get; set; }
    }

    public partial class Renderer
    {
        [Unbound] public Material material, sharedMaterial;
        [Unbound] public Material[] materials, sharedMaterials;
        [Unbound] public bool enabled;
    }

    public partial class Material
    {
        [Unbound] public Color color;
        [Unbound] public Texture mainTexture;
        [Unbound] public Shader shader;
    }

    public partial class Sprite
    {
        [Unbound] public Texture2D texture;
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { Direct3D11 = 2, Null = 4 }

    [Inert] public enum ShadowCastingMode;
}
