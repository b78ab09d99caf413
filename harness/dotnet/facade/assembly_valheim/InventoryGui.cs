using UnityEngine;
using Zdolab;

[Inert]
public partial class InventoryGui : MonoBehaviour
{
    public static InventoryGui instance => null;
    public static bool IsVisible() => false;
}
