"""`config_file` and `stand_in` in a scenario's mod entry."""

import pytest

from harness.errors import BadInput
from harness.scenario import run_scenario


@pytest.fixture
def run(folder, own_files, make_config):
    pasted = "```\r\n" + (own_files / "ezomic.valheim.vaka.cfg").read_text(encoding="utf-8") + "```"
    boats = make_config("Boats", "me.boats", ("Speed", "Single", 1, 3))
    place = folder("a", {"vaka.cfg": pasted.encode("utf-16"), "boats.cfg": boats, "notes.txt": "Key = 1"})

    def run(server_mod, client_mod=""):
        scenario = f"format: 1\nserver: {{mods: [{server_mod}]}}\npeers: {{ulf: {{mods: [{client_mod}]}}}}\n"
        (place / "s.yaml").write_text(scenario + "steps: [{peer: ulf, do: join}]", encoding="utf-8")
        return run_scenario(place / "s.yaml").world

    return run


def test_a_real_file_is_read_as_the_game_reads_it(run):
    world = run("{mod: vaka, config_file: vaka.cfg, config: {Vaka.Enabled: false}}")
    assert [world.server.config("vaka", f"Vaka.{key}") for key in ("MaxFuelPerAbsence", "Enabled")] == [
        25,
        False,
    ]
    assert "reads 0,25 as 25" in world.warnings[0]


@pytest.mark.parametrize("framework", ["serversync: {}", "jotunn: {}", "longhouse: true"])
def test_a_stand_in_syncs_what_its_file_marks(run, framework):
    server = f"{{mod: Boats, stand_in: {{{framework}}}, config_file: boats.cfg}}"
    world = run(server, f"{{mod: Boats, stand_in: {{{framework}, synced: {{General.Speed: 1.0}}}}}}")
    assert world["ulf"].config("boats", "General.Speed") == 3


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{mod: vaka, config_file: absent.cfg}", "no such file"),
        ("{mod: vaka, config_file: notes.txt}", "no .cfg file"),
        ("{mod: vaka, config_file: boats.cfg}", "config of me.boats"),
        ("{mod: Boats, stand_in: {jotunn: {level: Everybody}}}", "compatibility level"),
        ("{mod: Boats, stand_in: {serversync: {minimum: new}}}", "two to four numbers"),
        ("{mod: Boats, stand_in: {synced: {A.B: 1}}}", "needs `jotunn`"),
        ("{mod: Boats, stand_in: {guid: a b}}", "GUID"),
    ],
)
def test_bad_entries(run, entry, cause):
    with pytest.raises(BadInput, match=rf"s\.yaml, line 2: .*{cause}"):
        run(entry)
