"""Putting the page together. The verdict and the cause are plain HTML; a script draws the rest."""

import base64
import hashlib
import re
from collections.abc import Iterable
from importlib.metadata import version
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING, Any

from harness.explain.judgement import Judgement
from harness.explain.recorder import Recorder
from harness.explain.report.budget import to_ms, to_script
from harness.explain.report.ground import Ground
from harness.explain.report.header import Header, Moment, as_list, as_text
from harness.explain.report.messages import Messages
from harness.explain.report.objects import Objects
from harness.explain.report.peers import Peers
from harness.explain.report.refusals import Refusals
from harness.explain.report.values import item_key
from harness.explain.wiretap import tap_links
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_SCRIPTS = (
    "common",
    "lanes",
    "plot",
    "timeline",
    "map_drawing",
    "map",
    "messages",
    "traffic",
    "peers",
    "start",
)


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


class ReportRecorder(Recorder):
    def __init__(self, world: "World") -> None:
        super().__init__(world)
        self._objects, self._ground = Objects(world), Ground(world)
        self._messages, self._peers = Messages(world), Peers(world)
        self._refusals = Refusals()
        tap_links(world, self.guarded(self._messages.tap))

    def record(self, entry: Entry) -> None:
        self._objects.record(entry)
        self._ground.record(entry)
        self._messages.record(entry)
        self._peers.record(entry)
        self._refusals.record(entry)

    def page(self, outcome: Judgement) -> str:
        world, left_out = self.world, list[str]()
        header = Header(world, outcome, self._refusals.all)
        data = to_script(self._data(outcome, header.moments, left_out))
        script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
        facts = (
            f"seed {world.seed}, game {world.game}, {world.now:.1f} simulated seconds, "
            f"{world.trace.count:,} events, digest {world.digest}, zdolab {version('zdolab')}"
        )
        return Template(_asset("page.html")).substitute(
            title=as_text(outcome.title),
            facts=as_text(facts),
            **header.parts,
            left_out=as_list([*map(as_text, left_out)])
            or "<p>Nothing but pings, which the diagram never shows.</p>",
            shortened='<a href="#left-out">This page leaves some of the run out.</a>' * bool(left_out),
            style=_asset("style.css"),
            data=data,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _player_in(self, text: str) -> int:
        """The index of the first peer with a player that `text` names, or -1."""
        found = [
            (match.start(), index)
            for index, (name, peer) in enumerate(self.world.peers.items())
            if peer.machine.role != "dedicated"
            and (match := re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))
        ]
        return min(found, default=(0, -1))[1]

    def _data(self, outcome: Judgement, moments: list[Moment], left_out: list[str]) -> dict[str, Any]:
        world = self.world
        self._objects.finish()
        self._ground.take_new()
        peers = {name: index for index, name in enumerate(world.peers)}
        links = [link for cause in outcome.causes for link in cause.links]
        told = [link.entry for link in sorted(links, key=lambda link: not link.is_root)]
        evidence = [entry for finding in world.findings for entry in finding.evidence]
        involved = [uid for entry in told + evidence if (uid := getattr(entry.event, "uid", None))]
        objects = self._objects.data(involved, peers, left_out)
        places = {each["name"]: index for index, each in enumerate(objects)}
        times = sorted(entry.time for entry in told) or [world.now]

        def locate(entries: Iterable[Entry], text: str) -> dict[str, Any]:
            """The first object that the entries are about, and the first player that they or `text` name."""
            events = [entry.event for entry in entries if getattr(entry.event, "uid", None)]
            event = next((each for each in events if self.names.object(each.uid) in places), None)
            item = getattr(event, "item", None)
            return {
                "object": places[self.names.object(event.uid)] if event else -1,
                "key": item_key(item) if isinstance(item, str) else getattr(event, "key", ""),
                "player": self._player_in(text),
            }

        marks = [
            locate([entry], text)
            | {
                "time": to_ms(entry.time_us),
                "peer": peers.get(entry.peer or getattr(entry.event, "actor", ""), -1),
                "root": is_root,
                "text": text,
            }
            for entry, text, is_root in links
        ]
        story = [cause.question for cause in outcome.causes]
        story += [link.text for link in sorted(links, key=lambda link: not link.is_root)]
        return {
            "end": max(1, to_ms(world.kernel.now_us)),
            "marks": marks,
            "moments": [
                locate(entries, text) | {"time": round(time * 1000)} for time, entries, text in moments
            ],
            "protagonist": self._player_in("\n".join(story)),
            "objects": objects,
            "map": self._ground.data(involved, peers, left_out),
            "messages": self._messages.rows(times, peers, places, left_out),
            "messageCount": self._messages.count,
            "traffic": self._messages.traffic(peers, left_out),
            "peers": self._peers.data(left_out),
        }
