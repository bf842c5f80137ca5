"""Starts the system's Firefox for Playwright: `firefox.py FIREFOX ARGUMENTS`.

Playwright drives it through WebDriver BiDi, and always sets the colour scheme with a command that
Firefox ESR does not have yet. The page has one scheme, so that command is answered here and every
other is passed on.
"""

import asyncio
import json
import sys

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

READY = "WebDriver BiDi listening on "
MISSING = "emulation.setMediaFeaturesOverride"


async def main():
    firefox = await asyncio.create_subprocess_exec(*sys.argv[1:], stderr=asyncio.subprocess.PIPE)
    async for line in firefox.stderr:
        if address := line.decode().partition(READY)[2].strip():
            break

    async def relay(playwright):
        async with connect(f"{address}/session", proxy=None, **plain) as browser:

            async def replies():
                async for message in browser:
                    await playwright.send(message)

            replying = asyncio.create_task(replies())
            async for message in playwright:
                if (command := json.loads(message))["method"] == MISSING:
                    done = {"type": "success", "id": command["id"], "result": {}}
                    await playwright.send(json.dumps(done))
                else:
                    await browser.send(message)
            replying.cancel()

    plain = {"max_size": None, "ping_interval": None, "compression": None}
    async with serve(relay, "127.0.0.1", 0, **plain) as server:
        print(f"{READY}ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await firefox.communicate()


if __name__ == "__main__":
    asyncio.run(main())
