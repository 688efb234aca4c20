"""The process under test: one engine, which makes each range of runs that it reads from stdin."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import jevbridge

from .kinds import kind_of

AT_A_TIME = 8


def main(origin):
    def run(number):
        kind = kind_of(number)
        return kind.run(engine, f"{origin}/{kind.page}?n={number}")

    with jevbridge.Engine(environment=os.environ) as engine, ThreadPoolExecutor(AT_A_TIME) as pool:
        for line in sys.stdin:
            print(json.dumps(list(pool.map(run, range(*json.loads(line))))), flush=True)


main(sys.argv[1])
