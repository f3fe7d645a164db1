"""YAML files, each parsed again only when it has changed. Importing the parser is a twentieth of a launch."""

from pathlib import Path

from msgspec import Struct

from encounters.campaign.caches import code_stamp, load_cache, save_cache
from encounters.files.disk import read_bytes
from encounters.files.document import Document, Node
from encounters.model import limits
from encounters.session.places import state_file

# Past this many values, aliases written out, a file is no quicker from a cache.
_MOST_VALUES = 5_000


class _Parsed(Struct):
    """The `source` is the code that parsed it, and the file's bytes."""

    source: bytes
    root: Node


def parsed(path: Path, data: bytes) -> Document:
    from encounters.files.document import decode, parse_document

    return parse_document(path, decode(data, path))


def open_document(path: Path) -> Document:
    data = read_bytes(path, limits.YAML_BYTES)
    cache, source = state_file("documents", path), code_stamp("library") + code_stamp("model") + data
    if (kept := load_cache(cache, _Parsed)) and kept.source == source:
        return Document(path, kept.root)
    document = parsed(path, data)
    # A cache would make an alias a copy, and the top level's anchors are known by being the same nodes.
    if document.root.size <= _MOST_VALUES and not document.lenders and path.is_file():
        save_cache(cache, _Parsed(source, document.root))
    return document
