"""Writes the C# that forwards each declared member to Python."""

import re
from collections.abc import Iterator

from harness.dotnet.declarations import Class, Member, declarations, parameter_name

_COLLECTION = re.compile(r"(?:List|HashSet)<(?P<item>.+)>|Dictionary<(?P<pair>.+)>|(?P<element>.+)\[\]")


def generate(assembly: str) -> str:
    usings = "using Zdolab;\n" + ("" if assembly == "Zdolab" else "using UnityEngine;\n")
    return usings + "\n".join(_class(each) for each in declarations().classes if each.assembly == assembly)


def _class(owner: Class) -> str:
    *outers, name = owner.name.split(".")
    body = "\n".join(line for member in owner.members for line in _member(owner, member))
    base = f" : {owner.base}" if owner.base else ""
    text = f"public {owner.modifiers}partial class {name}{base} {{\n{body}\n}}"
    for outer in reversed(outers):
        text = f"public partial class {outer} {{ {text} }}"
    return f"namespace {owner.namespace} {{ {text} }}" if owner.namespace else text


def _value(parameter: str) -> str:
    name = parameter_name(parameter)
    # An RPC's arguments cross with their exact types, which decide what the game sends.
    return f'new Tagged("arguments", {name})' if parameter.startswith("params ") else name


def _member(owner: Class, member: Member) -> Iterator[str]:
    is_static = "static" in member.modifiers
    head = ("internal" if "internal" in member.modifiers else "public") + " static" * is_static
    this, kind, name = "null" if is_static else "this", member.type, member.name
    if member.parameters is not None:
        values = ", ".join([this, *map(_value, member.parameters)])
        parameters = ", ".join(member.parameters)
        if kind == "new":
            call = f"Bridge.Call({member.number}, [{values.replace('this', 'null', 1)}])"
            yield f"{head} {name}({parameters}) => Process.Current.Bind(this, {call});"
            return
        if member.point:
            positions = "".join(f", {each}" for each in member.positions)
            yield f'[PatchPoint("{member.point}"{positions})]'
        call = f"Bridge.Call({member.number}, [{values}])"
        result = call if kind == "void" else f"Values.To<{kind}>({call})"
        yield f"{head} {kind} {name}({parameters}) => {result};"
        return

    title = f'"{owner.name}.{name}"'
    get = f"Values.To<{kind}>(Loans.Read({member.number}, {this}))"
    if found := _COLLECTION.fullmatch(kind):
        item = found["item"] or found["element"] or f"KeyValuePair<{found['pair']}>"
        get = f"Loans.Collection<{kind}, {item}>({title}, {this}, {member.number}, {member.setter})"
    assign = f"Bridge.Call({member.setter}, [{this}, value])" if member.setter >= 0 else ""
    if member.is_property:
        yield f"{head} {kind} {name} {{ get => {get}; {assign and f'set => {assign};'} }}"
        return
    yield f"[Forwarded] {head} {kind} {name};"
    yield f"{head} {kind} get_{name}() => {get};"
    cell = f"Loans.Cell({title}, {this}, get_{name}(), {member.number}, {member.setter})"
    yield f"{head} ref {kind} ref_{name}() => ref {cell};"
    if assign:
        yield f"{head} void set_{name}({kind} value) => {assign};"
