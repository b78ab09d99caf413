"""Writes the C# that forwards each declared member to Python."""

import re
from collections.abc import Iterator

from harness.dotnet.declarations import declarations
from harness.dotnet.members import Class, Member
from harness.dotnet.signatures import Parameter

_COLLECTION = re.compile(r"(?:List|HashSet|Queue)<(?P<item>.+)>|Dictionary<(?P<pair>.+)>|(?P<element>.+)\[\]")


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


def _member(owner: Class, member: Member) -> Iterator[str]:
    signature = member.signature
    head = " ".join(("public",) * ("internal" not in signature.modifiers) + signature.modifiers)
    title = f"{owner.name}.{signature.name}"
    this = "null" if "static" in signature.modifiers or not signature.type else "this"
    if member.is_invented:
        yield "[Invented]"
    if member.point:
        yield f'[PatchPoint("{member.point}"{"".join(f", {each}" for each in member.positions)})]'
    if signature.parameters is None:
        yield from _value_member(member, head, title, this)
    else:
        yield from (
            f"[Bound({member.number})] {head} {signature} {{",
            *_method_body(member, title, this),
            "}",
        )


def _argument(parameter: Parameter) -> str:
    # An RPC's arguments cross with their exact types, which decide what the game sends.
    is_rpc = (parameter.passing, parameter.type) == ("params", "object[]")
    return f'new Tagged("arguments", {parameter.name})' if is_rpc else parameter.name


def _method_body(member: Member, title: str, this: str) -> Iterator[str]:
    kind = member.signature.type
    outs = [each for each in member.signature.parameters or () if each.passing == "out"]
    give_up = "".join(f"{each.name} = Unbacked.Placeholder<{each.type}>(); " for each in outs)
    give_up += "return;" if kind == "void" else f"return Unbacked.Placeholder<{kind}>();"
    if member.function is None:
        yield f'Emulator.NoteGap("calling {title}"); {give_up}'
        return
    if not kind:
        yield "if (RemoteHandle != 0) return;"  # the face of an object that Python has made already
    if member.on_any_object:
        this = "IsBacked ? this : null"
    elif this == "this":
        yield f'if (!IsBacked) {{ Unbacked.Call(this, "{title}"); {give_up} }}'
    for each in member.ignored:
        usual = f"({each.type})({each.default or 'default'})"
        gap = f"the argument {each.name} of {title}"
        yield f'if (!object.Equals({each.name}, {usual})) Emulator.NoteGap("{gap}");'
    yield f"var __raw = Bridge.Call({member.number}, [{', '.join([this, *map(_argument, member.passed)])}]);"
    if not kind:
        yield "Process.Current.Bind(this, __raw);"
        return
    count = len(member.returned) + (kind != "void")
    values = ["__raw"] if count == 1 else [f"((object[])__raw)[{index}]" for index in range(count)]
    for each, value in zip(member.returned, values[kind != "void" :], strict=True):
        typed = f"Values.To<{each.type}>({value})"
        yield f"{each.name} = {typed};" if each.passing else f"{each.name}?.AddRange({typed});"
    if kind != "void":
        yield f"return Values.To<{kind}>({values[0]});"


def _value_member(member: Member, head: str, title: str, this: str) -> Iterator[str]:
    kind, name = member.signature.type, member.signature.name
    numbers = f"{member.number}, {member.setter_number}"
    get = f"Values.To<{kind}>(Loans.Read({member.number}, {this}))"
    if found := _COLLECTION.fullmatch(kind):
        item = found["item"] or found["element"] or f"KeyValuePair<{found['pair']}>"
        get = f'Loans.Collection<{kind}, {item}>("{title}", {this}, {numbers})'
    assign = f"Bridge.Call({member.setter_number}, [{this}, value]);"
    cell = f'Loans.Cell("{title}", {this}, get_{name}(), {numbers})'
    storage = f"stored_{name}" if member.is_property else name
    if this == "this":
        get = f'IsBacked ? {get} : Unbacked.Field(this, "{title}", ref {storage})'
        assign = f"if (IsBacked) {assign} else {{ Ahead.Stop(); {storage} = value; }}"
        cell = f"IsBacked ? ref {cell} : ref {storage}"
    gets, sets = f"[Bound({member.number})]", f"[Bound({member.setter_number})]"
    if member.is_property:
        setter = f"{sets} set {{ {assign} }}" if member.setter else ""
        yield f"{head} {kind} {name} {{ {gets} get => {get}; {setter} }}"
        if this == "this":
            yield f"{kind} {storage};"
        return
    yield f"[Forwarded] {head} {kind} {name};"
    yield f"{gets} {head} {kind} get_{name}() => {get};"
    yield f"{head} ref {kind} ref_{name}() => ref {cell};"
    if member.setter:
        yield f"{sets} {head} void set_{name}({kind} value) {{ {assign} }}"
