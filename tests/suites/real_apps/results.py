"""The table of results: a file for each run of the suite, and a summary by application."""

import json
import os
import time

from .hosting import FOLDER

COLUMNS = {
    "jobs": lambda row: 1,
    "done": lambda row: row["status"] == "completed" and row["verdict"],
    "mended": lambda row: row["mended"],
    "false completed": lambda row: row["falseCompleted"],
    "actions": lambda row: row["actions"],
    "questions": lambda row: len(row["questions"]),
    "needless": lambda row: sum(each["needless"] for each in row["questions"]),
    "seconds": lambda row: row["seconds"],
}


class Results:
    def __init__(self):
        self.path = FOLDER / time.strftime(
            f"results-%Y%m%d-%H%M%S-{os.getpid()}.json", time.gmtime()
        )
        self.rows = []

    def add(self, row):
        self.rows.append(row)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(json.dumps(self.rows, indent=1, ensure_ascii=False))

    def summary(self):
        groups = {}
        for row in self.rows:
            groups.setdefault(f"{row['application']} (round {row['round']})", []).append(row)
        lines = ["  ".join([" " * 26, *COLUMNS])]
        for name, rows in (groups | {"all": self.rows}).items():
            cells = (f"{sum(map(of, rows)):{len(title)}.0f}" for title, of in COLUMNS.items())
            lines.append("  ".join([f"{name:26}", *cells]))
        return "\n".join([*lines, str(self.path)])
