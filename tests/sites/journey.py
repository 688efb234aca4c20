from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin import Solution
from tests.support import Site


@dataclass
class Journey:
    name: str
    # Serves the site, and gives the URL to start at.
    mount: Callable[[Site], str]
    goal: str
    # The same journey as written steps.
    steps: str
    solution: Solution
    # The path and the fields of the one request that the journey must end in.
    proof: tuple[str, dict]
    values: dict = field(default_factory=dict)
    risks: list = field(default_factory=list)

    @property
    def verifiers(self):
        return [{"type": "text_contains", "text": self.solution.done}]

    def evidence(self, site):
        return [request.form or request.query for request in site.received(self.proof[0])]

    def succeeded(self, site):
        return self.evidence(site) == [self.proof[1]]
