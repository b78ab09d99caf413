"""The lines of a C# mod that a test reached, as Cobertura XML."""

import itertools
import os
import time
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree as ET

from harness.autotest.ci_formats import relative_path, xml_document
from harness.autotest.report import ModReport
from harness.files import printable


def _rates(runs: Iterable[int]) -> dict[str, str]:
    """Branches are not counted, and the format demands a figure."""
    counts = list(runs)
    share = sum(map(bool, counts)) / len(counts) if counts else 0
    return {"line-rate": f"{share:.4f}", "branch-rate": "0", "complexity": "0"}


def cobertura(report: ModReport) -> str:
    """A line's hits are the number of runs that reached it."""
    lines = report.lines
    totals = {"lines-covered": sum(map(bool, lines.values())), "lines-valid": len(lines)}
    totals |= {"branches-covered": 0, "branches-valid": 0, "timestamp": int(time.time())}
    root = ET.Element("coverage", _rates(lines.values()), version=version("zdolab"))
    root.attrib.update({name: str(number) for name, number in totals.items()})
    ET.SubElement(ET.SubElement(root, "sources"), "source").text = printable(os.fspath(Path.cwd()))
    name = printable(", ".join(mod.name for mod in report.mods))
    package = ET.SubElement(ET.SubElement(root, "packages"), "package", _rates(lines.values()), name=name)
    classes = ET.SubElement(package, "classes")
    for file, places in itertools.groupby(sorted(lines), lambda place: place[0]):
        hits = {number: lines[file, number] for _, number in places}
        names = {"name": printable(Path(file).stem), "filename": printable(relative_path(Path(file)))}
        element = ET.SubElement(classes, "class", names | _rates(hits.values()))
        ET.SubElement(element, "methods")
        listed = ET.SubElement(element, "lines")
        for number, count in hits.items():
            ET.SubElement(listed, "line", number=str(number), hits=str(count), branch="false")
    return xml_document(root)
