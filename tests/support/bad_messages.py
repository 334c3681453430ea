"""Messages that both transports must refuse, each with its JSON-RPC error code."""

PING = b'{"jsonrpc":"2.0","id":1,"method":"ping","params":%s}'
BAD_MESSAGES = [
    (b"{not json", -32700),
    (b"\xff\xfe", -32700),
    (b"[" * 200_000, -32700),
    (PING % b'{"a":NaN}', -32700),
    (PING % (b'{"a":' + b"9" * 5000 + b"}"), -32700),
    (b"[]", -32600),
    (b"42", -32600),
    (b'{"id":1}', -32600),
    (b'{"jsonrpc":"2.0","id":{},"method":"ping"}', -32600),
    (b'{"jsonrpc":"2.0","id":"\\ud800","method":"ping"}', -32600),
    (b'{"jsonrpc":"2.0","id":1,"method":"tools/absent"}', -32601),
    (b'{"jsonrpc":"2.0","id":1,"method":"\\ud800"}', -32602),
    (PING % b"[]", -32602),
    (PING % (b'{"a":' + b"[" * 300 + b"]" * 300 + b"}"), -32602),
    (b'{"jsonrpc":"2.0","id":1,"method":"initialize"}', -32602),
    (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"absent"}}', -32602),
    (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"x","arguments":3}}', -32602),
]
