"""Runs one of the Jev peers, in their own Python, on the calls that the benchmark sends."""

import json
import logging
import sys
import time


class JevRa:
    def __init__(self):
        from jev_ra.agent import Agent

        self.agent = Agent()
        # It opens its tab in the background, where scrolling and animations lag.
        self.agent.session.call("Page.bringToFront")

    def open(self, url):
        self.agent.open(url)

    def journey(self, url, goal, values, **_):
        result = self.agent.run(goal, values=values, url=url)
        return f"{result.status}: {result.reason}"

    def close(self):
        from browser_harness.admin import restart_daemon

        self.agent.close()
        restart_daemon()  # Despite its name, it only stops this benchmark's own daemon.


class JevUltrafastMcp:
    """Its tools are called directly, which spares it the MCP transport."""

    def __init__(self):
        from jev_ultrafast_mcp import server

        self.server = server

    def open(self, url):
        self.server.browser_open(url)

    def journey(self, url, goal, **_):
        self.server.browser_open(url)
        return self.server.browser_goal(goal, max_steps=40, verbose=True).partition("\n\n")[0][:600]

    def close(self):
        self.server.MANAGER.shutdown()


def main():
    replies, sys.stdout = sys.stdout, sys.stderr
    logging.disable(logging.INFO)
    peer = {"jev-ra": JevRa, "jev-ultrafast-mcp": JevUltrafastMcp}[sys.argv[1]]()
    for line in sys.stdin:
        request = json.loads(line)
        started = time.perf_counter()
        try:
            reply = {"result": getattr(peer, request["name"])(**request["arguments"])}
            reply["ms"] = (time.perf_counter() - started) * 1000
        except Exception as error:
            reply = {"error": repr(error)}
        print(json.dumps(reply), file=replies, flush=True)
    peer.close()


main()
