"""We stand on our libraries' public names. Only tui/terminal uses private ones, and these tests list them."""

import ast
import inspect
from functools import cache
from importlib import import_module
from pkgutil import resolve_name

import pytest

from tests.support import ROOT

OURS = "encounters", "tui"
SOURCES = [path for package in OURS for path in sorted((ROOT / package).rglob("*.py"))]
TERMINAL = [path for path in SOURCES if path.parent == ROOT / "tui" / "terminal"]
OTHERS = [path for path in SOURCES if path not in TERMINAL]
NEEDED = [
    "textual._ansi_sequences:ANSI_SEQUENCES_KEYS",
    "textual._keyboard_protocol:FUNCTIONAL_KEYS",
    "textual._xterm_parser:BRACKETED_PASTE_END",
    "textual._xterm_parser:BRACKETED_PASTE_START",
    "textual._xterm_parser:XTermParser._parse_extended_key",
    "textual._xterm_parser:XTermParser._sequence_to_key_events",
    "textual.drivers._byte_stream:ByteStream",
    "textual.drivers._input_reader:InputReader",
]
# Python documents these, in spite of their underscores.
DOCUMENTED = {"_asdict", "_fields", "_replace", "_make", "_exit"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def defined_in(nodes):
    """The private functions, variables and attributes of `self` that this code makes."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            names.add(node.attr)
    return set(filter(is_private, names))


def borrowed_by(paths):
    """The private modules and attributes that these files use and do not make."""
    nodes = [node for path in paths for node in nodes_of(path)]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - defined_in(nodes) - DOCUMENTED
    imported = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported += [f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names]
    return set(filter(is_private, [*attributes, *".".join(imported).split(".")]))


@cache
def defined_by(cls):
    return defined_in(ast.walk(ast.parse(inspect.cleandoc("\n" + inspect.getsource(cls)))))


def test_no_private_name_of_a_library_is_used_outside_the_terminal():
    assert borrowed_by(OTHERS) == set()


def test_the_terminal_uses_only_the_private_names_that_are_listed():
    listed = ".".join(NEEDED).replace(":", ".").split(".")
    assert borrowed_by(TERMINAL) == set(filter(is_private, listed))


@pytest.mark.parametrize("name", NEEDED)
def test_each_private_name_that_the_terminal_needs_exists(name):
    assert resolve_name(name)


def test_no_class_overrides_or_sets_a_private_name_of_its_library_base():
    clashes = set()
    for path in SOURCES:
        # Each driver can be imported on one system only.
        if path.stem.endswith("_driver") or not any(isinstance(node, ast.ClassDef) for node in nodes_of(path)):
            continue
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
        for node in nodes_of(path):
            cls = getattr(module, node.name, None) if isinstance(node, ast.ClassDef) else None
            for base in cls.__mro__ if cls else ():
                if not base.__module__.startswith(OURS):
                    theirs = defined_by(base) if base.__module__.startswith("textual") else set(vars(base))
                    clashes |= {f"{node.name}.{name}" for name in defined_in(ast.walk(node)) & theirs}
    assert clashes == set()


def test_no_module_is_faked_or_patched():
    found = []
    for path in SOURCES:
        nodes = nodes_of(path)
        imported = {(node.asname or node.name).split(".")[0] for node in nodes if isinstance(node, ast.alias)}
        for node in nodes:
            if not isinstance(node, ast.Attribute | ast.Subscript):
                continue
            if isinstance(node, ast.Attribute) and node.attr in ("modules", "meta_path"):
                found.append(f"{path.name}: {ast.unparse(node)}")
            elif isinstance(node.ctx, ast.Store):
                owner = ast.unparse(node.value).removeprefix("vars(").split(".")[0].removesuffix(")")
                if owner in imported:
                    found.append(f"{path.name}: {ast.unparse(node)}")
    assert found == []
