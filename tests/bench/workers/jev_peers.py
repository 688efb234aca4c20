"""Runs one of the Jev peers, in their own Python, on the calls that the benchmark sends."""

import asyncio
import contextlib
import json
import logging
import os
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


class Fastbrowse:
    """Its agent is called directly, so that it too starts connected to its tab and its models."""

    def __init__(self):
        import httpx
        from fastbrowse.clients.environment import load_settings

        self.run = asyncio.Runner().run
        self.connection = contextlib.AsyncExitStack()
        settings, http = load_settings(), httpx.AsyncClient(timeout=60)
        self.models = settings.jev(http), settings.llm(http)

    def open(self, url):
        from fastbrowse import connect_cdp

        self.close()
        port = int(os.environ["BENCH_CDP_URL"].rpartition(":")[2])
        self.page = self.run(
            self.connection.enter_async_context(connect_cdp(port, foreground=True))
        )
        self.run(self.page.navigate(url))

    def journey(self, url, goal, values, **_):
        from fastbrowse.agent import Agent
        from fastbrowse.models import Authorization, Limits

        terms = {
            "authorization": Authorization(irreversible_actions=True),
            "limits": Limits(max_steps=40),
        }
        result = self.run(
            Agent(self.page, *self.models).run(goal, start=url, inputs=values, **terms)
        )
        return f"{result.status}: {result.error}"

    def close(self):
        self.run(self.connection.aclose())


def main():
    replies, sys.stdout = sys.stdout, sys.stderr
    logging.disable(logging.INFO)
    peers = {"jev-ra": JevRa, "jev-ultrafast-mcp": JevUltrafastMcp, "fastbrowse": Fastbrowse}
    peer = peers[sys.argv[1]]()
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
