"""An OAuth 2.1 resource server: it checks access tokens (RFC 9068) and issues none."""

import logging
from typing import Any

import jwt
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from mcpapi.auth.keys import IssuerUnavailableError, issuer_keys
from mcpapi.auth.metadata import metadata_url, resource_url
from mcpapi.transport.jsonrpc import http_refusal

logger = logging.getLogger(__name__)
_ASYMMETRIC = (
    "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA",
)  # fmt: skip
_ACCESS_TOKEN_TYPES = ("at+jwt", "application/at+jwt")  # an ID token has another


def refusal_for(request: HttpRequest) -> HttpResponse | None:
    """None if the request carries a good token."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        return _challenge(401, "", "Send an OAuth access token as `Authorization: Bearer`.")
    try:
        claims = _verified_claims(token.strip())
    except IssuerUnavailableError:
        response = http_refusal(503, "The token issuer's keys cannot be fetched. Try again soon.")
        response["Retry-After"] = "5"
        return response
    except (jwt.PyJWTError, ValueError, TypeError, RecursionError) as error:
        logger.info("Refused a token: %s", error)
        return _challenge(401, "invalid_token", "The access token is not valid for this server.")
    granted = claims.get("scope")
    if set(settings.PROXMOX_DOC_OAUTH_SCOPE) - set(
        granted.split() if isinstance(granted, str) else ()
    ):
        return _challenge(403, "insufficient_scope", "The access token lacks the required scope.")
    return None


def _verified_claims(token: str) -> dict[str, Any]:
    header = jwt.get_unverified_header(token)
    algorithm = header.get("alg")
    if algorithm not in _ASYMMETRIC:
        raise jwt.InvalidAlgorithmError("its algorithm is not an asymmetric one")
    if str(header.get("typ")).lower() not in _ACCESS_TOKEN_TYPES:
        raise jwt.InvalidTokenError("its typ is not at+jwt")
    key = issuer_keys.find(header.get("kid"))
    if key is None or key.get("alg", algorithm) != algorithm:
        raise jwt.InvalidKeyError("the issuer has no such key")
    return jwt.decode(
        token,
        jwt.PyJWK(key, algorithm),
        algorithms=[algorithm],
        issuer=settings.PROXMOX_DOC_OAUTH_ISSUER,
        audience=resource_url(),
        # A token issued by a clock that is a second ahead is still good.
        options={"require": ["exp", "iss", "aud"], "verify_iat": False},
    )


def _challenge(status: int, error: str, text: str) -> HttpResponse:
    fields = {
        "resource_metadata": metadata_url(),
        "error": error,
        "scope": " ".join(settings.PROXMOX_DOC_OAUTH_SCOPE),
    }
    response = http_refusal(status, text)
    listed = ", ".join(f'{name}="{value}"' for name, value in fields.items() if value)
    response["WWW-Authenticate"] = f"Bearer {listed}"
    return response
