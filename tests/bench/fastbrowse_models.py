"""The stand-ins' answers to fastbrowse, which has its own words for the same questions."""

import json
import re

from tests.standin import Pick, Type, wire
from tests.standin.solver import Solver
from tests.standin.view import has, plain

from .table import complain

OPERATIONS = {"TYPE_TEXT": "fill", "SCROLL_DOWN": "scroll", "PRESS_ENTER": "enter"}
# It cannot be told to wait. Scrolling is its cheapest way to look again.
OPERATIONS |= {"WAIT": "scroll"}


class FastbrowseSolver(Solver):
    def __init__(self, body, solutions):
        state = body["state"]
        elements = [each | {"ref": each["id"]} for each in state.get("elements", [])]
        # An action's effect names controls that were not acted on.
        actions = [
            [each["operation"], each["target"]]
            for each in state.get("recent_actions", [])
            if "target" in each and each["outcome"] == "executed"
        ]
        state = state | {"elements": elements, "recent_actions": actions}
        super().__init__(body | {"state": state}, solutions)
        self.all_steps = [step for screen in self.solution.screens for step in screen.steps]

    def answer(self, name, question):
        if re.fullmatch(r"r\d+", name):
            return wire.noul(self._is_relevant(question["instructions"]))
        if question["type"] == "noul":
            truths = {"complete": self.is_done, "unmet_goal": not self.is_done}
            return wire.noul(truths.get(name, False))
        return super().answer(name, question)

    def _is_relevant(self, instructions):
        label = json.loads(instructions[instructions.index("{") :])["label"]
        parts = ("label", "option", "pick", "via")
        names = [getattr(step, part, None) for step in self.all_steps for part in parts]
        return any(has(label, name) for name in names if name)

    def _operations(self):
        return [OPERATIONS.get(each, each.lower()) for each in super()._operations()]

    def _target(self, question):
        """One of two like links: a tie would send it to its general model for advice."""
        return super()._target(question)[:1]

    def _read_assessment(self, _question):
        return ["absent"]

    def _pick(self, question):
        """The value or the option for the field that the question's last line quotes."""
        asked = question["instructions"].rpartition("\n")[2]
        labels = [each["label"] for each in self.view.state["controls"]]
        field = next((each for each in labels if repr(each) in asked), "")
        steps = [each for each in self.all_steps if plain(each.label) == plain(field)]
        return [
            key
            for step in steps[:1]
            for key, text in question["criteria"].items()
            if (isinstance(step, Type) and self._supplies(text, step))
            or (isinstance(step, Pick) and plain(text) == plain(step.option))
        ][:1]


def written(body, journey):
    """What its general model would write. No shortcut: nobody knows these sites' addresses."""
    requirement = {"id": "goal", "text": journey.goal, "kind": "action"}
    replies = {
        "Plan": {"requirements": [requirement], "answer_expected": False},
        "Shortcut": {"url": None},
        # It has the page read after each approved click. No journey needs a fact from there.
        "_ReadResponse": {"claims": [], "answered": False},
    }
    schema = body["response_format"]["json_schema"]["name"]
    if schema not in replies:
        complain(f"no stand-in writes fastbrowse's {schema}: {journey.name} is no result for it")
    return replies.get(schema)
