using UnityEngine;
using Zdolab;

[Inert] public partial class FejdStartup : MonoBehaviour { public static FejdStartup instance => null; }
