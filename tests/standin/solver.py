"""Answers each question of a request by itself, from a solution and the request's state."""

import re
from functools import cached_property

from . import wire
from .solution import Append, Check, Click, Pick, Type, Want
from .view import View, has, named, plain

QUOTED = re.compile(r'"(.*)"', re.S)


def kind_of(name):
    return re.sub(r"_\d+$", "", name)


def text_for(step):
    return getattr(step, "text", None) or getattr(step, "option", None)


class Solver:
    """It tells the kinds of question apart by their ids, and reads all else from their words."""

    def __init__(self, body, solutions):
        self.view = View(body)
        self.solution = next((each for each in solutions if each.goal in self.view.goal), None)
        self.screen = self.solution and self.solution.screen(self.view)
        screens = [self.screen] if self.screen else []
        if self.solution and "page" not in self.view.state:  # A question about one field alone.
            screens = self.solution.screens
        self.steps = [step for screen in screens for step in screen.steps]

    @cached_property
    def is_done(self):
        return bool(self.solution) and self.view.shows(self.solution.done)

    @cached_property
    def pending(self):
        return list(self.screen.pending(self.view)) if self.screen and not self.is_done else []

    @cached_property
    def clicks(self):
        return [(step, want) for step, want in self.pending if not step.is_form_work(self.view)]

    @property
    def step(self):
        return self.pending[0][0] if self.pending else None

    def answer(self, name, question):
        kind = kind_of(name)
        if question["type"] == "score":
            return wire.score(question)
        if question["type"] == "noul":
            return wire.noul(self._holds(kind))
        pick = getattr(self, f"_{kind}", self._target)
        offered = [label for label in pick(question) if label in question["criteria"]]
        return wire.choice(question, offered or {"none"} & set(question["criteria"]))

    def _holds(self, kind):
        if kind == "risk":
            return bool(self.clicks and self.clicks[0][0].risk)
        if kind == "last_action":
            is_last = self.clicks and self.screen is self.solution.screens[-1]
            return is_last and self.clicks[0][0] is self.steps[-1]
        return kind == "prev_ok" or self.is_done

    def _operation(self, question):
        wishes = self._operations()
        return [next((each for each in wishes if each in question["criteria"]), "BLOCKED")]

    def _operations(self):
        """What would serve, best first; clients name their operations differently."""
        if self.is_done:
            return ["DONE"]
        if not self.pending:
            return ["WAIT"] if self.view.is_loading else ["BACK"]
        step, want = self.pending[0]
        if not want.seen:
            return ["WAIT"] if self.view.is_loading else ["MORE_ELEMENTS", "SCROLL_DOWN", "SCROLL"]
        if isinstance(step, Check):
            return ["TOGGLE", "CLICK"]
        just_clicked = step.label and self.view.actions and has(self.view.actions[-1], step.label)
        if (
            type(step) is Click
            and just_clicked
            and has(self.view.actions[-1], step.near or step.label)
        ):
            return ["WAIT"]
        return [want.operation]

    def _labels(self, question, want):
        if not want.label:
            return []
        options = self.view.options(question)
        return [each.ref for each in named(options, want.label, want.near)]

    def _target(self, question):
        return self._labels(question, self.pending[0][1]) if self.pending else []

    def _select_target(self, question):
        labels = self._target(question)
        if len(labels) > 1 and isinstance(self.step, Pick):  # One option for each entry.
            criteria = question["criteria"]
            entry = re.compile(rf"→ {re.escape(self.step.option)}( · |$)")
            labels = [
                each for each in labels if entry.search(wire.text_of(criteria[each]))
            ] or labels
        return labels

    def _scroll_target(self, question):
        return [each.ref for each in self.view.options(question) if each.role] or ["page"]

    def _press_key_target(self, question):
        return self._target(question) or ["focus"]

    def _key(self, _question):
        return [text_for(self.step)]

    def _drop_target(self, question):
        return self._labels(question, Want("DRAG", text_for(self.step)))

    def _tab(self, question):
        title = text_for(self.step) or "\0"
        return [label for label, text in question["criteria"].items() if has(text, title)]

    def _click_after_form(self, question):
        if not self.clicks:
            return []
        want = self.clicks[0][1]
        return ["enter"] if want.operation == "PRESS_ENTER" else self._labels(question, want)

    def _risk_kind(self, _question):
        return [self.clicks[0][0].risk] if self.clicks else []

    def _verdict(self, _question):
        answer = self.solution and self.solution.answer
        is_right = self.is_done and answer in (None, self.view.state.get("answer"))
        return ["SATISFIED" if is_right else "NOT_SATISFIED"]

    def _answer(self, question):
        criteria = question["criteria"].items()
        return [label for label, text in criteria if text.endswith(f'"{self.solution.answer}"')]

    def _edit(self, question):
        steps = self._steps_on(self.view.subject(question), Type)
        return [
            "append" if isinstance(step, Append) else "replace"
            for step in steps
            if step.want(self.view)
        ]

    @staticmethod
    def _supplies(description, step):
        """Whether the value in `description` is the one that `step` needs."""
        if secret := getattr(step, "secret", None):
            return f"secret `{secret}`" in description
        quoted = QUOTED.search(description)
        return plain(quoted[1] if quoted else description.partition(": ")[2]) == plain(
            text_for(step) or "\0"
        )

    def _field_for_value(self, question):
        for step, _ in self.pending:
            if self._supplies(question["instructions"], step):
                return self._labels(question, Want("", step.label, step.near))
        return []

    def _value_for_field(self, question):
        field = self.view.subject(question)
        steps = [self.step] if self.step else []
        if field and field.role != "prompt":
            steps = self._steps_on(field, Type)
        criteria = question["criteria"].items()
        return [
            label for step in steps[:1] for label, text in criteria if self._supplies(text, step)
        ][:1]

    def _steps_on(self, field, kind):
        steps = [step for step in self.steps if isinstance(step, kind)]
        exact = [step for step in steps if plain(step.label) == plain(field.label)]
        return [step for step in exact if not step.near or named([field], step.label, step.near)]

    def _toggle(self, question):
        steps = self._steps_on(self.view.subject(question), Check)
        return ["checked" if step.state else "unchecked" for step in steps]

    def _option(self, question):
        field = self.view.subject(question)
        options = self.view.options(question)
        if field.role == "group":
            wanted = [(step.label, step.near) for step in self.steps if isinstance(step, Check)]
        else:
            wanted = [(step.option, None) for step in self._steps_on(field, Pick)]
        return [
            each.ref
            for label, near in wanted
            for each in named(options, label, near)
            if plain(each.label) == plain(label)
        ]
