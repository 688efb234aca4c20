"""relay.py ERA COMMAND...: makes each line's tool call through the official Python client."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters, stdio_client, types

counts = {"asked": 0, "progress": 0}


async def agree(*_):
    counts["asked"] += 1
    return types.ElicitResult(action="accept", content={"approve": True})


async def count_progress(*_):
    counts["progress"] += 1


async def main(era, command, *arguments):
    server = StdioServerParameters(command=command, args=list(arguments), env=dict(os.environ))
    mode = "2026-07-28" if era == "stateless" else "legacy"
    async with Client(stdio_client(server), elicitation_callback=agree, mode=mode) as client:
        print(json.dumps([tool.name for tool in (await client.list_tools()).tools]), flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            result = await client.call_tool(**json.loads(line), progress_callback=count_progress)
            wire = result.model_dump(mode="json", by_alias=True, exclude_none=True)
            print(json.dumps({"result": wire, **counts}), flush=True)


asyncio.run(main(*sys.argv[1:]))
