"""What a request tells of the page, whether jevbridge or a benchmark peer wrote it."""

import re
from dataclasses import dataclass, replace

from .wire import text_of

DESCRIPTION = re.compile(
    r'(?:\[(?P<ref>\w+)\] )?(?P<role>\w+) "(?P<label>.*?)"(?P<rest>, .*)?$', re.S
)
VALUE = re.compile(r', value "(.*?)"(?:, |$)', re.S)


def plain(text):
    return " ".join(str(text or "").casefold().split()).rstrip(" *:")


def has(text, part):
    """Whether `part` is in `text` as whole words."""
    return re.search(rf"(?<!\w){re.escape(plain(part))}(?!\w)", plain(text)) is not None


@dataclass(frozen=True)
class Element:
    ref: str
    role: str
    label: str
    value: str = ""
    checked: bool = False
    context: str = ""
    is_native_select: bool = False


def _described(line):
    found = DESCRIPTION.match(line)
    if not found:
        return None
    rest = found["rest"] or ""
    value = VALUE.search(rest)
    return Element(
        found["ref"] or "",
        found["role"],
        found["label"],
        value[1] if value else "",
        rest.startswith(", checked"),
        rest,
        found["role"] == "select",
    )


def _listed(item):
    if isinstance(item, str):
        return _described(item)
    return Element(
        item["ref"],
        item.get("role") or "",
        item.get("label") or item.get("name") or "",
        text_of(item.get("value")),
        str(item.get("checked")).lower() == "true",
        is_native_select=bool(item.get("options")),
    )


def named(elements, label, near=None):
    """Those called `label`; failing that, those with `label` in their names."""
    found = [each for each in elements if plain(each.label) == plain(label)]
    found = found or [each for each in elements if has(each.label, label)]
    return [each for each in found if not near or has(f"{each.label} {each.context}", near)]


class View:
    def __init__(self, body):
        state = body["state"] if isinstance(body["state"], dict) else {"page": body["state"]}
        page = state.get("page") or {}
        page = page if isinstance(page, dict) else {"text": page}
        first = next(iter(body["questions"].values()))
        self.state = state
        self.goal = state.get("goal") or text_of(first.get("instructions"))
        self.shown = " \n".join(map(text_of, page.values()))
        self.is_loading = not page.get("text") or has(page["text"], "loading")
        self.values = state.get("values") or {}
        # One peer tells a native select from a custom one only by offering its entries.
        entries = body["questions"].get("select_target", {}).get("criteria", {})
        selects = {label.split(":")[0] for label in entries}
        self.elements = [
            replace(each, is_native_select=True) if each.ref in selects else each
            for each in map(_listed, state.get("elements", []))
            if each
        ]
        actions = [plain(text_of(action)) for action in state.get("recent_actions", [])]
        self.actions = [action for action in actions if not re.search('"(wait|scroll)"', action)]

    def shows(self, text):
        return plain(text) in plain(self.shown)

    def did(self, label, near=None):
        return any(has(action, label) and has(action, near or label) for action in self.actions)

    def options(self, question):
        """The elements that a question's options describe, each with its label as its ref."""
        known = {each.ref: each for each in self.elements}
        options = []
        for label, description in question["criteria"].items():
            text = text_of(description)
            element = _described(text) or known.get(label) or known.get(label.split(":")[0])
            options.append(replace(element or Element("", "", text), ref=label, context=text))
        return options

    def subject(self, question):
        """The control that a question is about."""
        if "field" in self.state:
            return Element("", "select", self.state["field"]["name"])
        found = re.search(
            r' in (?:the radio )?(\w+ ".*?)(?: for `goal`)?\?$', question["instructions"], re.S
        )
        return _described(found[1]) if found else None
