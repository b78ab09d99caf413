"""A log's exceptions and errors, by mod and cause."""

import re

import pytest

from harness.cli import main

START = """\
[Message:   BepInEx] BepInEx 5.4.23.2 - valheim_server
[Info   :   BepInEx] 3 plugins to load
[Info   :   BepInEx] Loading [Jotunn 2.30.2]
[Info   :   BepInEx] Loading [Long Boats 1.4.1]
[Info   :   BepInEx] Loading [Carts 1.0.0]
"""
LOADED = "[Message:   BepInEx] Chainloader startup complete\n"
UNITY = "[Error  : Unity Log] "
AT = " (at <0123456789abcdef0123456789abcdef>:0)\n"
NULL = "NullReferenceException: Object reference not set to an instance of an object\n"
IN_SAIL = f"{UNITY}{NULL}Stack trace:\nShip.GetSpeed (){AT}LongBoats.Sail.Update (){AT}\n"
NO_TARGET = f"""\
[Warning:  HarmonyX] AccessTools.DeclaredMethod: Could not find method for type Vagon and name Pull
{UNITY}ArgumentException: Undefined target method for patch method static void Wheels.Pull::Postfix(Vagon v)
Stack trace:
HarmonyLib.PatchClassProcessor.Patch (){AT}Rethrow as HarmonyException: Patching exception in method null
HarmonyLib.Harmony.PatchAll (){AT}Wheels.Plugin.Awake (){AT}BepInEx.Bootstrap.Chainloader:Start()
"""


def causes(report, *keys):
    return [tuple(each[key] for key in keys) for each in report["problems"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NO_TARGET, ("patch", "Carts", "Vagon.Pull", "Wheels.Pull.Postfix")),
        (
            "[Error  :  HarmonyX] Failed to patch virtual void Vagon::Awake(): "
            'System.Exception: Parameter "speed" not found in method void Vagon::Awake()\n',
            ("patch", "Carts", "Vagon.Awake", None),
        ),
        (LOADED + IN_SAIL, ("exception", "Long Boats", None, "LongBoats.Sail.Update")),
        (
            f"{LOADED}{NULL}  at LongBoats.Sail+<Run>d__4.MoveNext () [0x00077] in <ab>:0\n",
            ("exception", "Long Boats", None, "LongBoats.Sail+<Run>d__4.MoveNext"),
        ),
        (
            f"{LOADED}{UNITY}MissingMethodException: Method not found: void .Character.Message(int,string)\n"
            f"Stack trace:\nLongBoats.Hud.Show (){AT}",
            ("missing", "Long Boats", "Character.Message", "LongBoats.Hud.Show"),
        ),
        (
            f"{LOADED}{UNITY}MissingFieldException: Field not found: bool .Ship.m_sail Due to: none\n"
            "Stack trace:\n(wrapper dynamic-method) Ship.DMD<Ship::Awake>(Ship)\n",
            ("missing", None, "Ship.m_sail", "Ship.Awake"),
        ),
        (
            f"{LOADED}[Error  :Jotunn.Managers] MissingFieldException: Field 'Ship.m_sail' not found.\n"
            f"  at Jotunn.Utils.Events.Invoke () [0x1] in <ab>:0\n  at Carts.Plugin.Add () [0x1] in <ab>:0\n",
            ("missing", "Carts", "Ship.m_sail", "Carts.Plugin.Add"),
        ),
        (
            f"{LOADED}[Warning:Carts] Failed: System.Exception: Oh ---> System.IO.IOException: Disk full\n",
            ("exception", "Carts", None, None),
        ),
        (f"{LOADED}{UNITY}{NULL}Stack trace:\nShip.Awake (){AT}", ("exception", None, None, "Ship.Awake")),
        (f"{LOADED}[Error  :     Carts] No wheel\n", ("error", "Carts", None, None)),
    ],
)
def test_each_form_gives_its_cause_and_mod(inspect, text, expected):
    assert causes(inspect(START + text), "kind", "mod", "member", "where") == [expected]


def test_a_mention_of_an_exception_is_none(inspect):
    chatter = "[Info   :Carts] Patching HandleException\n[Info   :Carts] Added an exception: Wood\n"
    assert inspect(START + chatter)["problems"] == []


def test_repeats_are_counted_and_a_flood_comes_first(inspect):
    flood = "".join(f"[Error  :Carts] No wheel at {number}.5, -{number}\n" for number in range(200))
    rare = (IN_SAIL + "[Info   :Carts] rolling\n" * 150) * 40
    report = inspect(START + NO_TARGET + LOADED + rare + flood)
    assert report["exception_count"] == 41
    assert causes(report, "kind", "count", "repeating") == [
        ("error", 200, True),
        ("patch", 1, False),
        ("exception", 40, False),
    ]


def test_a_consoles_echo_counts_once(inspect):
    bare = f"{NULL}  at LongBoats.Sail.Update () [0x00077] in <ab>:0\n"
    assert causes(inspect(START + LOADED + (bare + IN_SAIL) * 3), "mod", "count") == [("Long Boats", 3)]


def test_a_pasted_stack_is_a_log(inspect):
    assert inspect(IN_SAIL.removeprefix(UNITY))["exception_count"] == 1


def test_endless_causes_are_all_counted(inspect):
    words = ("".join(chr(97 + int(digit)) for digit in str(number)) for number in range(1500))
    report = inspect(START + "".join(f"{UNITY}KeyNotFoundException: {word}\n" for word in words))
    assert (report["exception_count"], len(report["problems"])) == (1500, 1000)


def test_the_real_logs_agree_with_a_plain_count(inspect, samples):
    found = {}
    for path in (samples / "logs").iterdir():
        report = inspect(path)
        assert report["exception_count"] == len(re.findall(rb"\wException", path.read_bytes())), path.name
        found |= {each["where"]: each["count"] for each in report["problems"] if each["exception"]}
    assert found == {
        "PieceManager.RegisterClientRPCPatch.Postfix": 2,
        "PartyCSharpSDK.SDK.PartyInitialize": 1,
    }


def test_import_carries_them_as_leads_without_their_text(zdolab, folder):
    private = f"{UNITY}KeyNotFoundException: no boat of Ragnhild\nStack trace:\nLongBoats.Dock.Find (){AT}"
    files = folder("report", {"LogOutput.log": START + NO_TARGET + LOADED + private * 2})
    leads = zdolab("import", files, "-o", files / "out.yaml")[1]["leads"]
    assert "from Carts: a Harmony patch failed on Vagon.Pull" in leads[0]
    assert "from Long Boats: KeyNotFoundException, in LongBoats.Dock.Find (2 times" in leads[1]
    assert "Ragnhild" not in (files / "out.yaml").read_text(encoding="utf-8")


def test_a_large_profile_leads_with_its_problems(capsys, folder, make_dll, make_config):
    files = {"BepInEx/LogOutput.log": START + NO_TARGET}
    for number in range(86):
        name, guid = f"Mod{number}", f"me.mod{number}"
        files[f"BepInEx/plugins/{name}.dll"] = make_dll(guid, name, "1.0.0", patches=["Ship.Awake"])
        speed = "0,5" if number == 70 else 2
        files[f"BepInEx/config/{guid}.cfg"] = make_config(name, guid, ("Speed", "Single", 1, speed))
    profile = str(folder("profile", files))

    main(["inspect", profile])
    outline = capsys.readouterr().out.splitlines()
    assert len(outline) < 20
    assert "a Harmony patch failed on Vagon.Pull" in outline[4]
    assert [line.strip() for line in outline if ".cfg:" in line] == ["BepInEx/config/me.mod70.cfg:"]
    assert outline[-2:] == ["  read: 86 config files, 86 dll files, 1 log file", "  --all shows the rest"]
    main(["inspect", profile, "--all"])
    assert capsys.readouterr().out.count("Ship.Awake") == 86
