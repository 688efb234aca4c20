"""The System One wire format and limits, as TypeSafe documents them."""

import json
import math

from tests.support import Response

MODELS = {"jev-latest": "jev-1.14.0", "jev-preview": "jev-1.14.0"}
MODELS |= {name: name for name in ("jev-1.13.0", "jev-1.14.0")}
MOST_OPTIONS = 255
MOST_TOKENS = 64_000
MOST_TOKENS_FOR_ONE_QUESTION = 32_000


def text_of(value):
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _state_tokens(body):
    return 270 + math.ceil(len(text_of(body["state"])) / 3.8)


def _question_tokens(question):
    text = text_of(question.get("instructions")) + text_of(question.get("criteria"))
    return max(35, math.ceil(len(text) / 3.8))


def tokens_of(body):
    """The estimate that users of the service report; there is no public tokenizer."""
    return _state_tokens(body) + sum(map(_question_tokens, body["questions"].values()))


def error(status, detail, headers=None):
    return Response({"detail": detail}, status, headers)


def _unprocessable(*place, message):
    return error(422, [{"type": "value_error", "loc": ["body", *place], "msg": message}])


def _question_refusal(name, question):
    kind, criteria = question.get("type"), question.get("criteria")
    if not name:
        return error(400, "Question ids must not be empty")
    if kind == "noul":
        valid = set(criteria or {}) <= {"true", "false"}
        valid = valid and bool(criteria or question.get("instructions"))
    elif kind == "choice":
        if isinstance(criteria, dict) and not 1 <= len(criteria) <= MOST_OPTIONS:
            return error(400, f"A choice needs 1 to {MOST_OPTIONS} options")
        valid = isinstance(criteria, dict)
    else:
        valid = kind == "score" and isinstance(criteria, list) and 2 <= len(criteria) <= 10
    return None if valid else _unprocessable("questions", name, message="Invalid question")


def refusal(request, key):
    """What the service would answer instead of serving `request`; None if it is acceptable."""
    authorization = request.headers.get("Authorization")
    if authorization != f"Bearer {key}":
        detail = {"error_type": "authentication_error", "message": "Invalid API key"}
        return error(401 if authorization else 403, detail)
    try:
        body = json.loads(request.body.decode())
        text_of(body).encode()  # Fails on half a surrogate pair.
    except ValueError:
        return _unprocessable(message="Invalid JSON")
    for name, kinds in (("model", str), ("state", str | dict | list), ("questions", dict)):
        if not isinstance(body.get(name), kinds) or body[name] == {}:
            return _unprocessable(name, message="Field required")
    if body["model"] not in MODELS:
        return error(400, {"error_type": "api_usage_error", "message": "Unknown model"})
    for name, question in body["questions"].items():
        if refused := _question_refusal(name, question):
            return refused
    largest = _state_tokens(body) + max(map(_question_tokens, body["questions"].values()))
    if largest > MOST_TOKENS_FOR_ONE_QUESTION or tokens_of(body) > MOST_TOKENS:
        return error(400, {"error_type": "max_tokens_exceeded"})
    return None


def choice(question, favourites=(), share=0.96):
    """`favourites` split `share` evenly, so a tie is unsure; without any the answer is flat."""
    labels = list(question["criteria"])
    favourites = list(favourites) or labels
    others = [label for label in labels if label not in favourites]
    hundredths = dict.fromkeys(labels, 0)
    favoured = round(share * 100) if others else 100
    for group, count in ((favourites, favoured), (others, 100 - favoured)):
        for index in range(count):
            hundredths[group[index % len(group)]] += 1
    best = max(favourites + others, key=hundredths.get)
    count, top = len(labels), hundredths[best] / 100
    return {
        "type": "choice",
        "choice": best,
        "confidence": round(max(0, (count * top - 1) / (count - 1)), 2) if count > 1 else 1.0,
        # The service does not keep the order of the options.
        "probabilities": {label: hundredths[label] / 100 for label in sorted(labels)},
    }


def noul(holds):
    return {"type": "noul", "noul": 0.96 if holds else 0.03}


def score(question):
    levels = question["criteria"]
    return {
        "type": "score",
        "score": (len(levels) - 1) / 2,
        "confidence": 0.0,
        "legend": {str(index): level for index, level in enumerate(levels)},
        "probabilities": {str(index): round(1 / len(levels), 2) for index in range(len(levels))},
    }
