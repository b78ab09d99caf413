"""The JSON Schema of scenario files, made from the same declarations that check them."""

from typing import Any

from harness.arguments.parameters import Parameters
from harness.judging import expectations
from harness.scenario.cast import SECTIONS
from harness.scenario.fuzz_section import FUZZ_SECTION
from harness.scenario.steps import COMMON
from harness.scenario.sweep_section import SWEEP_SECTION
from harness.verbs.registry import VERBS

_STEPS = {"type": "array", "items": {"$ref": "#/$defs/step"}}


def _step(name: str, about: str, fields: Parameters, **required: Any) -> dict[str, Any]:
    schema = Parameters(fields | COMMON).schema(do={"const": name, "description": about}, **required)
    schema["required"] += list(required)
    return {"if": {"properties": {"do": {"const": name}}}, "then": schema}


def scenario_schema() -> dict[str, Any]:
    steps = {
        name: _step(
            name, verb.summary, verb.parameters, **({"peer": {"type": "string"}} if verb.needs_peer else {})
        )
        for name, verb in sorted(VERBS.items())
    }
    steps["expect"] = _step("expect", "Check one subject.", expectations.parameters())
    steps["together"] = _step(
        "together", "Start steps at once, and wait for all.", Parameters(), steps=_STEPS
    )
    steps["in_order"] = _step("in_order", "Do steps one after another.", Parameters(), steps=_STEPS)
    mods_verb = {"type": "string", "pattern": r"\.", "description": "A mod's own verb: mod.verb"}
    step = {
        "type": "object",
        "required": ["do"],
        "properties": {"do": {"anyOf": [{"enum": list(steps)}, mods_verb]}},
        "allOf": list(steps.values()),
    }
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "zdolab scenario, format 1"}
    whole = SECTIONS.schema()
    whole["properties"] |= {"fuzz": FUZZ_SECTION.schema, "sweep": SWEEP_SECTION.schema}
    return head | whole | {"$defs": {"step": step}}
