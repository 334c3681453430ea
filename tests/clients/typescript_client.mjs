// typescript_client.mjs (1.x | legacy | auto | VERSION) (URL | COMMAND...)
import { createRequire } from "node:module";

const require = createRequire(new URL("../../.clients/", import.meta.url));
const [mode, first, ...rest] = process.argv.slice(2);
const modules =
  mode === "1.x"
    ? ["index", "stdio", "streamableHttp"].map((name) => `@modelcontextprotocol/sdk/client/${name}.js`)
    : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
const sdk = Object.assign({}, ...modules.map((name) => require(name)));

const versionNegotiation = { mode: mode.startsWith("20") ? { pin: mode } : mode };
const client = new sdk.Client({ name: "check", version: "1" }, mode === "1.x" ? {} : { versionNegotiation });
await client.connect(
  rest.length
    ? new sdk.StdioClientTransport({ command: first, args: rest, env: process.env })
    : new sdk.StreamableHTTPClientTransport(new URL(first)),
);
const { tools } = await client.listTools();
const found = await client.callTool({ name: "search_proxmox_docs", arguments: { query: "limit the ARC" } });
const resource = await client.readResource({ uri: "proxmox-docs://section/zfs" });
console.log(
  JSON.stringify({
    version: client.getNegotiatedProtocolVersion?.() ?? null,
    tools: tools.length,
    found: found.structuredContent.results[0].section_id,
    read: JSON.parse(resource.contents[0].text).title,
  }),
);
await client.close();
