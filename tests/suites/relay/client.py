#!/usr/bin/env python3
"""Answers the relay's requests. Use nothing but what each request shows.

  client.py FOLDER next      waits until requests are pending, and prints them
  client.py FOLDER answer    reads answers from standard input, a line each, then does `next`

A line starts with the request's number.

Questions (lines with "?") take a label, yes or no, or a split vote. One that is left out is
answered "none" or no, and without such an option as unsure. An option that is only a label was
described further up, and ^ stands for the words of the option before it.
  12 operation=CLICK click_target=e5 last_action=yes edit_7=replace
  13 operation=CLICK click_target=e5:0.5,e6:0.5

A chat request with tools takes calls, parted by " ; ". One that asks for JSON takes that.
  14 type ref=e3 text="Ada King" ; check ref=e4 checked=true ; click ref=e9
  15 {"A": {"evidence": "Saved", "missing": "", "achieved": true, "confidence": 0.9}, "B": ...}
"""

import itertools
import json
import re
import shlex
import sys
import time
from pathlib import Path

SURE = 0.97
MOST_BYTES = 24_000
LONGEST_WAIT = 240
USUAL = re.compile(r"\? (operation|done|last_action|risk|risk_kind):")


def choice(labels, given):
    if given is None:
        shares = {"none": SURE} if "none" in labels else {}
    else:
        votes = [vote.rpartition(":") for vote in given.split(",")]
        shares = {given: SURE} if given in labels else {name: p for name, _, p in votes}
    if not set(shares) <= set(labels):
        raise ValueError(f"{given} is not among the options")
    shares = {label: float(share) for label, share in shares.items()}
    rest = max(0, 1 - sum(shares.values())) / max(1, len(labels) - len(shares))
    shares = dict.fromkeys(labels, rest) | shares
    shares = {label: share / sum(shares.values()) for label, share in shares.items()}
    return {"type": "choice", "choice": max(shares, key=shares.get), "probabilities": shares}


def noul(given):
    truths = {None: 1 - SURE, "no": 1 - SURE, "false": 1 - SURE, "yes": SURE, "true": SURE}
    return {"type": "noul", "noul": truths[given] if given in truths else float(given)}


def system_one_reply(body, text):
    given = dict(pair.split("=", 1) for pair in text.split())
    if unknown := set(given) - set(body["questions"]):
        raise ValueError(f"there is no question {', '.join(unknown)}")
    answers = {
        name: noul(given.get(name))
        if question["type"] == "noul"
        else choice(list(question["criteria"]), given.get(name))
        for name, question in body["questions"].items()
    }
    return {"model": "relay", "answers": answers, "usage": {"cost": 0}}


def tool_call(tools, words, call_id):
    name, *pairs = words
    if name not in tools:
        raise ValueError(f"there is no tool {name}")
    arguments = {}
    for key, value in (pair.split("=", 1) for pair in pairs):
        is_text = tools[name].get(key, {}).get("type", "string") == "string"
        arguments[key] = value.replace("\\n", "\n") if is_text else json.loads(value)
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": call_id, "type": "function", "function": function}


def chat_reply(body, text, number):
    message = {"role": "assistant", "content": None}
    if "tools" in body:
        functions = [tool["function"] for tool in body["tools"]]
        tools = {each["name"]: each["parameters"]["properties"] for each in functions}
        groups = itertools.groupby(shlex.split(text), ";".__eq__)
        calls = [list(words) for is_mark, words in groups if not is_mark]
        message["tool_calls"] = [
            tool_call(tools, words, f"call_{number}_{at}") for at, words in enumerate(calls)
        ]
    else:
        message["content"] = json.dumps(json.loads(text))
    return {"choices": [{"message": message, "finish_reason": "stop"}], "usage": {"cost": 0}}


def answer(folder, line):
    number, _, text = line.strip().partition(" ")
    stem = folder / f"{int(number):04}"
    body = json.loads(stem.with_suffix(".json").read_text())
    reply = system_one_reply(body, text) if "questions" in body else chat_reply(body, text, number)
    stem.with_suffix(".answer").write_text(text)
    stem.with_suffix(".part").write_text(json.dumps(reply))
    stem.with_suffix(".part").rename(stem.with_suffix(".reply"))


def pending(folder):
    """Waits for one, and a little longer while more keep coming."""
    requests = []
    for _ in range(LONGEST_WAIT // 2):
        now = sorted(
            each for each in folder.glob("*.txt") if not each.with_suffix(".reply").exists()
        )
        if (now and now == requests) or (folder / "finished").exists():
            break
        requests = now
        time.sleep(2)
    return [] if (folder / "finished").exists() else requests


def abridged(text, folder):
    """A question that every request has is spelt out once."""
    record = folder / "questions.seen"
    seen = set(record.read_text().splitlines()) if record.exists() else set()
    lines = text.splitlines()
    record.write_text("\n".join(seen | {line for line in lines if USUAL.match(line)}))
    for line in lines:
        labels = " ".join(re.findall(r"\[\w+\]", line))
        yield f"{line.partition(':')[0]}, as before: {labels}" if line in seen else line


def show_next(folder):
    size = 0
    for request in pending(folder):
        text = request.read_text()
        if size and size + len(text) > MOST_BYTES:
            break
        for standing in folder.glob("*.standing"):
            seen = standing.with_suffix(".seen")
            if text.startswith(f"standing instructions: {standing.stem}") and not seen.exists():
                print(f"=== standing instructions {standing.stem}\n{standing.read_text()}")
                size += standing.stat().st_size
                seen.touch()
        print(f"=== request {int(request.stem)}", *abridged(text, folder), sep="\n")
        size += len(text)
    if not size:
        print("FINISHED" if (folder / "finished").exists() else "Nothing yet; run `next` again.")


def main():
    if len(sys.argv) != 3 or sys.argv[2] not in ("next", "answer"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    for line in filter(str.strip, sys.stdin if sys.argv[2] == "answer" else []):
        try:
            answer(folder, line)
        except (ValueError, OSError) as mistake:
            print(f"NOT TAKEN: {line.strip()[:60]}: {mistake}")
    show_next(folder)


if __name__ == "__main__":
    main()
