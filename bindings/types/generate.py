#!/usr/bin/env python3
"""Writes the types of C++ and Python from docs/schemas. They are committed, being used in place.

Node and Cargo make theirs as they build, with the arguments `typescript` and `rust FILE`.
"""

import json
import keyword
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from model import NOTICE, ROOT, Member, Model, Schema, Type, pascal, richest, snake

#: Python and TypeScript pass these keys apart, so the rest have a type of their own.
SPLIT = {
    "Task": ("TaskOptions", "url", "goal"),
    "Action": ("Target", "operation", "timeoutMs"),
    "Batch": ("BatchOptions", "file", "tasks"),
}


def wrapped(text: str, indent: str, first: str | None = None) -> list[str]:
    start = indent if first is None else first
    return textwrap.wrap(text, 100, initial_indent=start, subsequent_indent=indent)


def said(schema: Schema, prefix: str) -> list[str]:
    return wrapped(schema.get("description", ""), prefix)


def parts(struct: Type) -> Iterator[tuple[str, str, list[Member]]]:
    """Each declaration's name, base and members."""
    base, *apart = SPLIT.get(struct.name, ("",))
    if base:
        yield base, "", [each for each in struct.members if each.key not in apart]
    yield struct.name, base, [each for each in struct.members if each.key in apart or not base]


def cpp_type(of: Type, given: bool) -> str:
    of = richest(of)
    if of.kind == "array":
        return f"std::vector<{cpp_type(of.of[0], given)}>"
    if of.kind == "map" and given:
        return f"std::map<std::string, {cpp_type(of.of[0], given)}>"
    whole = "int" if "format" in of.schema else "std::int64_t"
    plain = {"integer": whole, "number": "double", "boolean": "bool"}
    return of.name or (plain | dict.fromkeys(("string", "enum"), "std::string")).get(
        of.kind, "Json"
    )


def cpp(types: Iterable[Type]) -> Iterator[str]:
    def word(name: str) -> str:
        reserved = ("delete", "default", "new", "export", "class", "namespace", "operator")
        return name + "_" * (name in reserved)

    yield from (f"// {NOTICE}", "// clang-format off", "#pragma once", "")
    yield from ("#include <jevbridge/typed/wire.hpp>", "", "namespace jevbridge {", "")
    for each in types:
        yield from said(each.schema, "/// ")
        if each.kind == "enum":
            names = ", ".join(word(value).replace("-", "_") for value in each.values)
            yield from [*wrapped(f"JEVBRIDGE_ENUM({each.name}, {names})", "    ", ""), ""]
            continue
        yield f"struct {each.name} {{"
        for member in each.members:
            name = cpp_type(member.type, each.given)
            unset = each.given and richest(member.type).kind in ("string", "enum")
            if member.may_be_empty or (member.optional and not unset):
                name = f"std::optional<{name}>"
            yield from [*said(member.own, "  /// "), f"  {name} {word(member.key)}{{}};"]
        if each.whole and not each.given:
            yield "  std::string json{};  ///< The whole text, with what a newer library adds."
        keys = ", ".join(word(member.key) for member in each.members)
        yield from [*wrapped(f"JEVBRIDGE_MEMBERS({keys})", "      ", "  "), "};", ""]
    yield "}  // namespace jevbridge"


def python_type(of: Type, given: bool) -> str:
    inner = [python_type(each, given) for each in of.of]
    if of.kind == "array":
        many = "Collection" if of.of[0].kind == "enum" else "Sequence"
        return f"{many if given else 'list'}[{inner[0]}]"
    if of.kind in ("map", "object"):
        return f"{'Mapping' if given else 'dict'}[str, {inner[0] if inner else 'Any'}]"
    if of.kind == "union":
        return " | ".join(inner) if given else python_type(richest(of), given)
    text = "FilePath" if given and of.schema.get("format") == "path" else "str"
    plain = {"string": text, "integer": "int", "number": "float", "boolean": "bool", "any": "Any"}
    return of.name or plain.get(of.kind) or f"Literal{json.dumps(of.values)}"


def python(types: Iterable[Type]) -> Iterator[str]:
    yield from (f'"""{NOTICE}"""', "", "# fmt: off", "# ruff: noqa: E501")
    yield from (
        "from collections.abc import Collection, Mapping, Sequence",
        "from os import PathLike",
    )
    yield from ("from typing import Any, Literal, TypedDict", "", "from ._record import Record", "")
    yield "FilePath = str | PathLike[str]"
    for each in types:
        if each.kind == "enum":
            yield from ["", *wrapped(f"{each.name} = Literal{json.dumps(each.values)}", "    ", "")]
            continue
        # Only a call's own keys are respelt on their way in.
        spell = snake if not each.given or each.name in SPLIT or each.whole else str
        for name, base, members in parts(each):
            partial = ", total=False" * (not all(member.required for member in members))
            yield f"\nclass {name}({(base or 'TypedDict') + partial if each.given else 'Record'}):"
            if "description" in each.schema:
                yield f'    """{each.schema["description"]}"""'
            for member in (one for one in members if not keyword.iskeyword(one.key)):
                hint = python_type(member.type, each.given)
                none = member.optional and not each.given and hint != "Any"
                yield f"    {spell(member.key)}: {hint}{' | None' * none}"
    yield "\nclass ActOptions(Target, TaskOptions, total=False):"
    yield '''    """An action's keys, with a task's keys for inputs, approval and limits."""'''


def typescript_type(of: Type) -> str:
    inner = [typescript_type(each) for each in of.of]
    if of.kind in ("array", "map"):
        return f"Array<{inner[0]}>" if of.kind == "array" else f"Record<string, {inner[0]}>"
    plain = {"integer": "number", "any": "unknown"}.get(of.kind, of.kind)
    return of.name or " | ".join(inner or map(json.dumps, of.values)) or plain


def typescript(types: Iterable[Type]) -> Iterator[str]:
    own = {
        "Task.url": "string | URL",
        "EngineOptions.environment": "Record<string, string | undefined>",
    }

    def interface(name: str, base: str, members: list[Member], *first: str) -> Iterator[str]:
        yield from (f"export interface {name}{base and ' extends ' + base} {{", *first)
        for member in members:
            hint = own.get(f"{name}.{member.key}") or typescript_type(member.type)
            null = " | null" * (member.required and member.optional)
            yield from (f"  /** {line} */" for line in said(member.own, ""))
            yield f"  {member.key}{'?' * (not member.required)}: {hint}{null};"
        yield "}"

    yield f"// {NOTICE}"
    for each in types:
        yield from ["", *(f"/** {line} */" for line in said(each.schema, ""))]
        if each.kind == "enum":
            yield f"export type {each.name} = {' | '.join(map(json.dumps, each.values))};"
        elif each.name == "Event":
            yield f"export type RunEvent = {' | '.join(pascal(c) + 'Event' for c in each.cases)};"
            for case, members in each.cases.items():
                yield from interface(f"{pascal(case)}Event", "", members, f'  type: "{case}";')
        else:
            for part in parts(each):
                yield from interface(*part)


#: Where the crate has a name or a type of its own. A pattern may list all of a variant's fields,
#: so a released variant gains none.
RUST_NAMES = {"Box": "Rectangle", "Option": "SelectOption"}
RUST_HAS = {"Phase": "String", "Failure": "Error", "ErrorKind": "ErrorKind"}
RUST_FIELDS = {
    "Outcome.errorKind": "Option<ErrorKind>",
    "observed.observation": "Option<Value>",
    "decided.detail": "Option<Value>",
    **dict.fromkeys(("observed.fingerprint", "model.inputTokens", "model.outputTokens"), ""),
    "finished.result": "",
}


def rust_type(of: Type) -> str:
    of = richest(of)
    if of.kind in ("array", "map"):
        return f"{'Vec<' if of.kind == 'array' else 'BTreeMap<String, '}{rust_type(of.of[0])}>"
    form = of.schema.get("format", "int64")
    whole = ("u" if "minimum" in of.schema else "i") + form.removeprefix("int")
    text = "PathBuf" if form == "path" else "String"
    plain = {"string": text, "enum": text, "integer": whole, "number": "f64", "boolean": "bool"}
    return (RUST_NAMES | RUST_HAS).get(of.name, of.name) or plain.get(of.kind, "Value")


def rust(types: Iterable[Type]) -> Iterator[str]:
    def word(key: str) -> str:
        return "r#" * (key in ("ref", "type", "box", "match", "use", "in", "as")) + snake(key)

    def fields(owner: Type, members: list[Member], case: str = "") -> Iterator[str]:
        for member in members:
            name = rust_type(member.type)
            if case and member.type.kind == "struct" and member.required:
                name = f"Box<{name}>"
            name = f"Option<{name}>" if member.optional else name
            if name := RUST_FIELDS.get(f"{case or owner.name}.{member.key}", name):
                notes = [f'rename = "{member.key}"'] + ["default"] * (not member.required)
                if owner.given and not member.required:
                    notes.append('skip_serializing_if = "is_unset"')
                    notes += ['serialize_with = "finite"'] * (name == "Option<f64>")
                yield from [*said(member.own, "/// "), f"#[serde({', '.join(notes)})]"]
                yield f"{'' if case else 'pub '}{word(member.key)}: {name},"

    newer = "/// From a newer library.\n#[serde(other)]\nUnknown,\n}"
    yield f"// {NOTICE}"
    for each in (one for one in types if one.name not in RUST_HAS):
        name, hidden = rust_type(each), [m for m in each.members if m.schema.get("writeOnly")]
        numbers = all(member.type.kind in ("integer", "number") for member in each.members)
        derived = ["Clone", "PartialEq", "Serialize", "Deserialize", *["Debug"] * (not hidden)]
        derived += ["Default"] * (not each.cases) + ["Copy"] * numbers + ["Eq"] * (not each.members)
        yield from [*said(each.schema, "/// "), f"#[derive({', '.join(derived)})]"]
        yield from ["#[serde(deny_unknown_fields)]"] * each.given
        yield from ["#[non_exhaustive]"] * (not each.given or bool(each.cases))
        if each.kind == "enum":
            yield f"pub enum {name} {{"
            yield from (f'#[serde(rename = "{value}")]\n{pascal(value)},' for value in each.values)
            yield "#[default]\n" + newer
        elif each.cases:
            yield f'#[serde(tag = "type", rename_all = "snake_case")]\npub enum {name} {{'
            for case, members in each.cases.items():
                yield from (f"{pascal(case)} {{", *fields(each, members, case), "},")
            yield "}" if each.given else newer
        else:
            yield from (
                f"#[serde(default)]\npub struct {name} {{",
                *fields(each, each.members),
                "}",
            )
        if hidden:
            shown = (word(member.key) for member in each.members if member not in hidden)
            calls = "".join(f'.field("{key}", &self.{key})' for key in shown)
            yield f"impl fmt::Debug for {name} {{"
            yield "fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {"
            yield f'to.debug_struct("{name}"){calls}.finish_non_exhaustive()\n}}\n}}'


OUTPUTS = {
    "cpp": (cpp, "include/jevbridge/typed/types.hpp"),
    "python": (python, "bindings/python/jevbridge/types.py"),
    "typescript": (typescript, "bindings/node/types.d.cts"),
    "rust": (rust, ""),
}

if __name__ == "__main__":
    for language in sys.argv[1:2] or ("cpp", "python"):
        write, place = OUTPUTS[language]
        path = Path(sys.argv[2]) if sys.argv[2:] else ROOT / place
        text = "\n".join(write(Model().types.values())) + "\n"
        # A file that is written anew would be compiled anew.
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
