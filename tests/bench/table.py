"""Samples, taken in turn, and their medians."""

import math
import statistics
import sys
import time
from dataclasses import dataclass, field


def interleaved(contenders, rounds):
    """Each name of `contenders` once a round, with another going first each time."""
    names = list(contenders)
    for turn in range(rounds):
        yield from names[turn % len(names) :] + names[: turn % len(names)]


def milliseconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - started) * 1000


def complain(*words):
    print("bench:", *words, file=sys.stderr, flush=True)


def figure(number):
    return f"{number:,.0f}" if number >= 20 or number == round(number) else f"{number:.1f}"


@dataclass
class Table:
    """Less is better. Ratios are to the first column."""

    title: str
    unit: str
    columns: list
    note: str = ""
    is_charted: bool = True
    rows: dict = field(default_factory=dict)

    def add(self, row, column, value):
        """`value` is None for a run that failed."""
        self.rows.setdefault(row, {}).setdefault(column, []).append(value)

    def median(self, row, column):
        """A failed run counts as endless, so it is never a fast one."""
        samples = self.rows[row].get(column) or [None]
        return statistics.median(math.inf if each is None else each for each in samples)

    def ratio(self, column, rows=None):
        """The geometric mean against the first column, and the number of rows both finished."""
        pairs = [
            (self.median(r, column), self.median(r, self.columns[0])) for r in rows or self.rows
        ]
        ratios = [a / b for a, b in pairs if 0 < a < math.inf and 0 < b < math.inf]
        return (statistics.geometric_mean(ratios) if ratios else None), len(ratios)

    def _cell(self, row, column):
        samples = self.rows[row].get(column)
        if not samples:
            return "–"
        good = [each for each in samples if each is not None]
        failures = f"failed {len(samples) - len(good)} of {len(samples)}"
        if self.median(row, column) == math.inf:
            return failures
        text = figure(self.median(row, column))
        if figure(min(good)) != figure(max(good)):
            text += f" ({figure(min(good))}–{figure(max(good))})"
        return text if len(good) == len(samples) else f"{text}, {failures}"

    def _ratio_cell(self, column):
        ratio, count = self.ratio(column)
        if ratio is None:
            return "–"
        return f"**{ratio:.2f}×**" + ("" if count == len(self.rows) else f" over {count}")

    def markdown(self):
        if not self.rows:
            return ""
        columns = [name for name in self.columns if any(name in row for row in self.rows.values())]
        lines = [[self.unit, *columns], ["---", *["--:"] * len(columns)]]
        lines += [[row, *(self._cell(row, name) for name in columns)] for row in self.rows]
        label = "ratio" if len(self.rows) == 1 else "ratio, geometric mean"
        lines.append([label, *map(self._ratio_cell, columns)])
        body = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return f"### {self.title}\n\n" + (f"{self.note}\n\n" if self.note else "") + body + "\n"
