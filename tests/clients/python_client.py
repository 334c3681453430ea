"""Runs in the SDK 2.x environment: python_client.py MODE (URL | COMMAND...)"""

import json
import os
import sys

import anyio
from mcp import Client, StdioServerParameters


async def main(mode, first, *rest):
    stdio = StdioServerParameters(command=first, args=list(rest), env=dict(os.environ))
    async with Client(stdio if rest else first, mode=mode) as client:
        tools = await client.list_tools()
        found = await client.call_tool("search_proxmox_docs", {"query": "limit the ARC"})
        resource = await client.read_resource("proxmox-docs://section/zfs")
        summary = {
            "version": client.protocol_version,
            "tools": len(tools.tools),
            "found": found.structured_content["results"][0]["section_id"],
            "read": json.loads(resource.contents[0].text)["title"],
        }
    print(json.dumps(summary))


anyio.run(main, *sys.argv[1:])
