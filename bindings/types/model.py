"""Reads docs/schemas into the types that every language has.

Besides their usual meaning, these keywords shape a type:

  title          its name, where the key or the name in $defs would not do; names an enum
  default        a key that is left out reads as this, so it needs no "none"
  format         "path", "int32" or "int16"; with a `minimum`, an integer has no sign
  minLength: 0   (or minProperties) empty differs from left out
  writeOnly      never printed
  partOf         has the type of that schema, though it need not have its required keys
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Made from docs/schemas by bindings/types/generate.py; change those."
Schema = dict[str, Any]


@dataclass
class Type:
    """`kind` is a JSON type, or "any", "map", "union", "enum" or "struct"; `of` is its content."""

    kind: str
    schema: Schema = field(default_factory=dict)
    name: str = ""
    of: list[Type] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    #: The cases of a struct whose "type" says which members it has.
    cases: dict[str, list[Member]] = field(default_factory=dict)
    #: A caller writes it, and the library reads it strictly.
    given: bool = False
    #: A whole answer, not only a part of one.
    whole: bool = False


@dataclass
class Member:
    key: str
    type: Type
    schema: Schema
    required: bool

    @property
    def optional(self) -> bool:
        """Whether it needs a "none", beside its empty value."""
        if self.required or "default" in self.schema:
            return {"type": "null"} in self.schema.get("anyOf", ())
        return richest(self.type).kind not in ("array", "map") or self.may_be_empty

    @property
    def own(self) -> Schema:
        """What the schema says of the member, and not of its type."""
        return {} if self.schema is self.type.schema and self.type.name else self.schema

    @property
    def may_be_empty(self) -> bool:
        return 0 in (self.schema.get("minLength"), self.schema.get("minProperties"))


def richest(of: Type) -> Type:
    """A language without unions takes the last form that is no mere number or flag."""
    if of.kind != "union":
        return of
    if all(each.kind == "enum" for each in of.of):
        return Type("string")
    return max(reversed(of.of), key=lambda each: each.kind not in ("boolean", "integer", "number"))


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split("[_-]", name))


def snake(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


class Model:
    def __init__(self) -> None:
        paths = sorted(ROOT.glob("docs/schemas/*.json"))
        self._files: dict[str, Schema] = {path.name: json.loads(path.read_text()) for path in paths}
        self._read: dict[int, Type] = {}
        #: Each named type, after those that it uses.
        self.types: dict[str, Type] = {}
        for file, schema in self._files.items():
            if "properties" in schema or "oneOf" in schema:
                self._follow(file, file).whole = True
            for name in () if "oneOf" in schema else schema.get("$defs", ()):
                used = any(f'$defs/{name}"' in json.dumps(each) for each in self._files.values())
                self._follow(f"#/$defs/{name}", file).whole |= not used or name == "observation"
        # A task in a session has no url, and one that opens a session no goal.
        for member in self.types["Task"].members:
            member.required = False

    def _find(self, reference: str, file: str) -> tuple[Schema, str, str]:
        other, _, name = reference.partition("#/$defs/")
        root = self._files[other or file]
        return root["$defs"][name] if name else root, other or file, name

    def _follow(self, reference: str, file: str) -> Type:
        schema, file, name = self._find(reference, file)
        if id(schema) not in self._read:
            self._read[id(schema)] = self._type(schema, file, name, defined=True)
        return self._read[id(schema)]

    def _type(self, schema: Schema, file: str, key: str, defined: bool = False) -> Type:
        if reference := schema.get("$ref") or schema.get("partOf"):
            return self._follow(reference, file)
        name, kind = schema.get("title", pascal(key)), schema.get("type", "any")
        if "enum" in schema:
            made = Type("enum", schema, values=schema["enum"])
            return self._named(made, name) if defined or "title" in schema else made
        if "oneOf" in schema:
            return self._named(self._tagged(schema, file, name), name)
        if "properties" in schema:
            made = Type("struct", schema, members=self._members(schema, file))
            made.given = file == "task.json" or schema.get("additionalProperties") is False
            return self._named(made, name)
        if "anyOf" in schema or isinstance(kind, list):
            forms = schema.get("anyOf") or [{"type": each} for each in kind]
            of = [self._type(each, file, key) for each in forms if each != {"type": "null"}]
            return Type("union", schema, of=of) if len(of) > 1 else of[0]
        if inner := schema.get("items") or schema.get("additionalProperties"):
            item = self._type(inner, file, key.removesuffix("s"))
            return Type("array" if kind == "array" else "map", schema, of=[item])
        return Type(kind, schema)

    def _members(self, schema: Schema, file: str) -> list[Member]:
        return [
            Member(key, self._type(each, file, key), each, key in schema.get("required", ()))
            for key, each in schema["properties"].items()
        ]

    def _tagged(self, schema: Schema, file: str, name: str) -> Type:
        made = Type("struct", schema, given=file == "task.json")
        merged: dict[str, Member] = {}
        for case in schema["oneOf"]:
            case = self._find(case["$ref"], file)[0] if "$ref" in case else case
            members = [each for each in self._members(case, file) if each.key != "type"]
            tag = case["properties"]["type"]
            made.cases |= dict.fromkeys(tag.get("enum") or [tag["const"]], members)
            for each in members:
                plain = each.type.kind in ("string", "integer", "number", "boolean")
                required = each.required and plain and not made.given
                merged.setdefault(each.key, Member(each.key, each.type, each.schema, required))
        tags = self._named(Type("enum", values=list(made.cases)), f"{name}Type")
        made.members = [Member("type", tags, {}, required=True), *merged.values()]
        return made

    def _named(self, made: Type, name: str) -> Type:
        made.name = name
        if self.types.setdefault(name, made).schema != made.schema:
            raise ValueError(f'two types in docs/schemas are called {name}; give one a "title"')
        return self.types[name]
