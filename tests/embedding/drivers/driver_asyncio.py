import asyncio
import time

from driver_python import entries, report

import jevbridge


async def in_session(engine, url, **task):
    async with await engine.open(url) as session:
        field = next(each for each in (await session.observe()).controls if each.name == "Name")
        await session.act("type", ref=field.ref, text=task.pop("values")["name"])
        return await session.run_task(**task)


async def attend(engine, task, caller):
    if caller.startswith("types"):
        return await in_session(engine, **task)
    run = engine.start(**task)
    async for event in run.events():
        if event.approval:
            run.approve(event.approval.approval_id, caller == "approves")
        if event.entry and caller.startswith("cancels"):
            run.cancel()
    return await run


async def main():
    async with jevbridge.AsyncEngine() as engine:
        for caller, tasks in entries():
            began = time.perf_counter()
            try:
                for outcome in await asyncio.gather(*(attend(engine, t, caller) for t in tasks)):
                    report(outcome.status, began)
            except jevbridge.Error as failure:
                report(failure.kind, began)


asyncio.run(main())
