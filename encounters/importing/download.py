"""Fetching a file from the web. Nothing else in the program connects to another machine."""

import time
from collections.abc import Callable
from hashlib import sha256
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from encounters.files.disk import too_large
from encounters.files.importer import Download
from encounters.model import limits
from encounters.model.errors import BadFile

# Called with the file's name, the bytes so far, and how many there will be, or 0 if the server does not say.
Progress = Callable[[str, int, int], None]
SILENCE_SECONDS = 20
TOTAL_SECONDS = 300
_CHUNK = 64 * 1024


def is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def shown(address: str) -> str:
    """An address without its password or query, either of which may be a secret."""
    scheme, _, rest = address.partition("?")[0].partition("#")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def _opener() -> request.OpenerDirector:
    """One that honours proxy settings, and follows a redirect only to http or https."""
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.UnknownHandler,
        request.HTTPRedirectHandler,
        request.HTTPDefaultErrorHandler,
        request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    opener.addheaders = [("User-Agent", "gmscreen")]
    return opener


def _body(response: HTTPResponse, name: str, progress: Progress) -> bytes:
    expected, data = response.length or 0, bytearray()
    deadline = time.monotonic() + TOTAL_SECONDS
    while max(expected, len(data)) <= limits.IMPORT_BYTES:
        if not (chunk := response.read1(_CHUNK)):
            if len(data) < expected:
                raise URLError("the connection closed early")
            return bytes(data)
        if time.monotonic() > deadline:
            raise TimeoutError("timed out")
        data += chunk
        progress(name.rpartition("/")[2], len(data), expected)
    raise too_large(name, limits.IMPORT_BYTES)


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return f"the server answered {error.code}"
    reason = error.reason if isinstance(error, URLError) else error
    return f"is there a network? ({getattr(reason, 'strerror', None) or reason})"


def fetch(download: Download, progress: Progress) -> bytes:
    """A file's bytes. If it has a digest, they are sure to be those."""
    name = shown(download.address)
    by_hand = "Fetch it in a browser, and import the file."
    try:
        if "@" in urlsplit(download.address).netloc:
            raise BadFile(f"{name}: import sends no user name or password. {by_hand}")
        address = quote(download.address, safe="%/:?#[]@!$&'()*+,;=")
        progress(name.rpartition("/")[2], 0, 0)
        with _opener().open(address, timeout=SILENCE_SECONDS) as response:
            data = _body(response, name, progress)
    except (OSError, HTTPException) as error:
        raise BadFile(f"{name} cannot be downloaded: {_cause(error)}. {by_hand}") from None
    except ValueError:
        raise BadFile(f"{name}: is not a web address") from None
    if download.digest and sha256(data).hexdigest() != download.digest:
        raise BadFile(f"{name}: what came is not the expected file, so nothing was imported. {by_hand}")
    return data
