using Zdolab;

namespace UnityEngine
{
    [Inert] public class Sprite : Object;
    [Inert] public class AudioClip : Object;

    [Inert]
    public class AudioSource : Behaviour
    {
        public void Play() { }
        public void Stop() { }
        public void PlayOneShot(AudioClip clip) { }
        public static void PlayClipAtPoint(AudioClip clip, Vector3 position) { }
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { Direct3D11 = 2, Null = 4 }
}
