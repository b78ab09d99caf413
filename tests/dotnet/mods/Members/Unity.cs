using System.Collections;
using Jotunn.Configs;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;
using UnityEngine.SceneManagement;
using Zdolab;

static partial class ByHand
{
    class Waiter : MonoBehaviour
    {
        public IEnumerator Wait()
        {
            yield return new WaitForEndOfFrame();
        }
    }

    static CustomRPC Rpc() => NetworkManager.Instance.AddRPC("Rpc", null, null);
    static PieceTable Table() => PieceManager.Instance.GetPieceTable("Hammer");

    static void Objects()
    {
        var waiter = Object.Instantiate(new GameObject().AddComponent<Waiter>());
        waiter.StartCoroutine(waiter.Wait());
        waiter.enabled = !waiter.enabled;
        Scripts.RunAs(waiter, "Wait", waiter.Wait);
        Object.Destroy(waiter);
        Object.DestroyImmediate(waiter.gameObject);
        SceneManager.sceneLoaded += (scene, mode) => { };
    }

    static void JotunnContent()
    {
        var needs = new[] { new RequirementConfig("Wood", 1) };
        var item = new CustomItem("Plank", "Wood", new ItemConfig { Requirements = needs });
        ItemManager.Instance.RegisterItemInObjectDB(item.ItemPrefab);
        new CustomPiece("crate", "piece_chest_wood", new PieceConfig { CraftingStation = "forge" }).IsValid();
        SynchronizationManager.Instance.AddInitialSynchronization(Rpc(), () => null);
    }
}
