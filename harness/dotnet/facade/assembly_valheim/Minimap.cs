using UnityEngine;
using Zdolab;

[Inert] public partial class Minimap : MonoBehaviour { public static Minimap instance => null; public static bool IsOpen() => false; }
