"""Books a train on the demo site, and asks before paying.  Usage: book.py URL"""

import sys

import jevbridge


def agrees(approval: jevbridge.Approval) -> bool:
    return input(f'Allow "{approval.action_label}"? [y/N] ') == "y"


outcome = jevbridge.run_task(
    url=sys.argv[1],
    values={"from": "Zurich", "to": "Milan", "name": "Ada"},
    goal="""type {from} into "From"; type {to} into "To"; click "Search"
            click "Choose" near "09:33"; type {name} into "Passenger name"; click "Pay now"
            expect "Ticket booked".""",
    on_approval=agrees,
)
print(f"{outcome.status}: {outcome.reason}")
sys.exit(outcome.status != "completed")
