"""An OAuth issuer on loopback, with real keys."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

PUBLIC_URL = "https://docs.example.test"


def new_key():
    return rsa.generate_private_key(65537, 2048)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        issuer = self.server
        issuer.requests.append(self.path)
        keys = [
            jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": name}
            for name, key in issuer.keys.items()
        ]
        metadata = {"issuer": issuer.url, "jwks_uri": issuer.advertised_keys}
        self.reply({"keys": keys} if self.path == "/keys" else metadata)

    def reply(self, document):
        self.send_response(500 if self.server.is_down else 200)
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


class Issuer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.advertised_keys = f"{self.url}/keys"
        self.keys, self.requests, self.is_down = {"one": new_key()}, [], False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def token(self, kid="one", key=None, algorithm="RS256", typ="at+jwt", **changed):
        claims = {
            "iss": self.url,
            "aud": [f"{PUBLIC_URL}/mcp"],
            "exp": time.time() + 300,
            "scope": "openid docs",
        }
        claims = {name: value for name, value in (claims | changed).items() if value is not None}
        key = None if algorithm == "none" else key or self.keys[kid]
        return jwt.encode(claims, key, algorithm, headers={"kid": kid, "typ": typ})
