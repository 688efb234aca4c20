"""Search from a page full of links, and open one result among similar ones."""

from tests.standin import Click, Screen, Solution, Type

from . import kit
from .journey import Journey

KINDS = ["element", "planet", "mythology", "programme", "record label", "magazine", "film", "ship"]


def prose(topic, paragraphs):
    sentence = (
        'The {0} is described in <a href="/entry?id={0}-{1}">{0} note {1}</a>, among others. '
    )
    return "".join(
        "<p>" + "".join(sentence.format(topic, 5 * p + n) for n in range(5)) + "</p>"
        for p in range(paragraphs)
    )


def mount(site):
    def results(request):
        names = [f"{request.query['q']} ({kind})" for kind in KINDS]
        rows = "".join(f'<li><a href="/entry?id={name}">{name}</a></li>' for name in names)
        return kit.document("Search results", f"<ol>{rows}</ol>")

    def entry(request):
        name = request.query["id"]
        return kit.document(name, f"<p>This entry is about {name}</p>{prose('subject', 40)}")

    kit.serve(site, "/search", results)
    kit.serve(site, "/entry", entry)
    search = kit.form("/search", kit.field("q", "Look up", "search"), button="Find", method="get")
    return kit.serve(site, "/", kit.document("Open Encyclopedia", search + prose("feature", 60)))


JOURNEY = Journey(
    "search and open",
    mount,
    goal="Look up Mercury and open the entry about the planet",
    values={"query": "Mercury"},
    steps='type {query} into "Look up"; click "Find"; click "Mercury (planet)"',
    solution=Solution(
        Screen("Open Encyclopedia", Type("Look up", "Mercury"), Click("Find")),
        Screen("Search results", Click("Mercury (planet)")),
        done="This entry is about Mercury (planet)",
    ),
    proof=("/entry", {"id": "Mercury (planet)"}),
)
