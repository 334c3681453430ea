"""Fetch the page: HTTPS on the official host only, within one deadline and one size limit."""

import asyncio
import ssl
import time
import zlib
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

import httpx

from docsindex import __version__
from docsindex.errors import DownloadError, quoted
from docsindex.origin import HOST, is_official

_MOST_REDIRECTS = 5
_RETRY_PAUSES = (0.5, 1.5)
_LONGEST_VALIDATOR = 500


@dataclass(frozen=True)
class Download:
    status: int
    body: bytes
    etag: str
    last_modified: str


def download(
    url: str, *, etag: str, last_modified: str, timeout: float, max_bytes: int
) -> Download:
    """A 200 with its body, or a 304 without one. Anything else raises DownloadError."""
    validators = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = {name: value for name, value in validators.items() if value}
    # httpx's timeouts are per read; only cancelling a task bounds a server that drips.
    # asyncio.run() would also wait for a name lookup that hangs.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(_within_deadline(url, headers, timeout, max_bytes))
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


async def _within_deadline(
    url: str, headers: dict[str, str], timeout: float, max_bytes: int
) -> Download:
    deadline = time.monotonic() + timeout
    try:
        async with asyncio.timeout(timeout), _client(headers) as client:
            for pause in _RETRY_PAUSES:
                try:
                    return await _fetch(client, url, max_bytes)
                except DownloadError as error:
                    wait = max(pause, error.retry_after)
                    if not error.transient or wait > (deadline - time.monotonic()) / 3:
                        raise
                await asyncio.sleep(wait)
            return await _fetch(client, url, max_bytes)
    except TimeoutError:
        raise DownloadError(
            f"The download timed out after {timeout:g} seconds. On a slow line, raise "
            "PROXMOX_DOC_TIMEOUT_SECONDS."
        ) from None


def _client(headers: dict[str, str]) -> httpx.AsyncClient:
    agent = f"proxmox-docs-mcp/{__version__}"
    try:
        return httpx.AsyncClient(
            headers={"User-Agent": agent, "Accept-Encoding": "gzip", **headers}, timeout=None
        )
    except OSError as error:
        raise DownloadError(
            f"Cannot load the trusted certificates ({error}). Check SSL_CERT_FILE."
        ) from error
    except (ValueError, ImportError, httpx.InvalidURL) as error:
        # The error's own text may hold the proxy's password.
        raise DownloadError(
            "The proxy setting is not usable. Set HTTPS_PROXY to an http:// or https:// address."
        ) from error


async def _fetch(client: httpx.AsyncClient, url: str, max_bytes: int) -> Download:
    try:
        for _ in range(_MOST_REDIRECTS + 1):
            if not is_official(url):
                raise DownloadError(
                    f"Refused a redirect to {quoted(url)}: only https://{HOST} is allowed. "
                    "A captive portal or a proxy may be in the way."
                )
            async with client.stream("GET", url) as response:
                if response.next_request is None:
                    return await _receive(response, max_bytes)
                url = str(response.next_request.url)
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise _translated(error) from error
    raise DownloadError(f"{HOST} redirects in a loop (too many redirects). Try again later.")


async def _receive(response: httpx.Response, max_bytes: int) -> Download:
    status = response.status_code
    if status not in (200, 304):
        transient = status == 429 or status >= 500
        advice = "Try again later." if transient else "Check that the page exists at that address."
        raise DownloadError(
            f"{HOST} answered HTTP {status} {httpx.codes.get_reason_phrase(status)}. {advice}",
            status=status,
            retry_after=_retry_after(response.headers.get("Retry-After", "")),
            transient=transient,
        )
    body = await _body(response, max_bytes) if status == 200 else b""
    return Download(
        status, body, _validator(response, "ETag"), _validator(response, "Last-Modified")
    )


async def _body(response: httpx.Response, max_bytes: int) -> bytes:
    """Decompressed here, because httpx would inflate a bomb before its size could be checked."""
    encoding = response.headers.get("Content-Encoding", "identity").strip().lower()
    inflater = None if encoding in ("identity", "") else zlib.decompressobj(32 + zlib.MAX_WBITS)
    body = bytearray()
    try:
        async for piece in response.aiter_raw():
            body += inflater.decompress(piece, max_bytes + 1 - len(body)) if inflater else piece
            if len(body) + (len(inflater.unused_data) if inflater else 0) > max_bytes:
                raise DownloadError(too_large(max_bytes), status=response.status_code)
    except zlib.error as error:
        raise DownloadError(
            f"The page's {quoted(encoding)} compression is damaged or unknown. Try again later.",
            status=response.status_code,
        ) from error
    return bytes(body)


def too_large(max_bytes: int) -> str:
    return f"The page is too large: over {max_bytes} bytes, the limit in PROXMOX_DOC_MAX_BYTES."


def _validator(response: httpx.Response, name: str) -> str:
    """One that could not be sent back would make every later request fail."""
    value: str = response.headers.get(name, "")
    usable = value.isascii() and value.isprintable() and len(value) <= _LONGEST_VALIDATOR
    return value.strip() if usable else ""


def _retry_after(value: str) -> float:
    try:
        if value.strip().isdecimal():
            return float(value)
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0


def _translated(error: Exception) -> DownloadError:
    detail = quoted(str(error) or type(error).__name__, 200)
    if isinstance(error, ssl.SSLCertVerificationError) or "CERTIFICATE_VERIFY" in detail:
        return DownloadError(
            f"The certificate of {HOST} is not trusted: {detail}. Behind a proxy that inspects "
            "TLS, set SSL_CERT_FILE to its CA certificate."
        )
    if isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return DownloadError(
            f"Cannot connect to {HOST}: {detail}. Check the network, and HTTPS_PROXY if you "
            "need a proxy."
        )
    return DownloadError(
        f"The connection to {HOST} broke before the page was complete: {detail}. Try again.",
        transient=True,
    )
