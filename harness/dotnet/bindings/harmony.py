"""What the facade's Harmony asks of the emulator."""

from harness.dotnet import outlines, patches
from harness.dotnet.faces import declare

_PATCHING = "Zdolab.Patching"

part = declare("class ModPart : Remote", patches.CompiledPart, namespace=_PATCHING, assembly="0Harmony")
part.method("internal void RunAsOwner(Callback action)", patches.CompiledPart.run)
part.method("internal void LeaveUnattached(string target)", patches.CompiledPart.leave_unattached)

patcher = declare("static class Patcher", namespace=_PATCHING, assembly="0Harmony").static
patcher.method(
    "internal ModPart PartOf(string kind, string assembly, string name, string source)", patches.CompiledPart
)
patcher.method("internal void DeclarePatches(string[][] patches)", patches.declare_patches)
patcher.method("internal int[] PatchOrder(object[][] ranks)", patches.patch_order)
patcher.method(
    "internal void AddPatch(ModPart part, string point, string face, string kind, Callback run, "
    "int[] wanted, object[] rank)",
    patches.add_patch,
)
patcher.method("internal void Unpatched(string point, Callback call)", patches.call_unpatched)
patcher.method("internal string[] OutlineOf(string method, int parameters)", outlines.text_of)
patcher.method(
    "internal void EditStep(ModPart part, string method, int parameters, int step, Callback run)",
    patches.edit_step,
)
