"""What a function refers to, read from its compiled code."""

import dis
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import resolve_name
from types import CodeType, FunctionType
from typing import Any

from mlknn_rw.harness.run._environment import Unprovable

# With these, code can reach other code or programs that reading it does not show.
_OPAQUE_BUILTINS = {"__import__", "eval", "exec", "globals"}
_OPAQUE_ATTRIBUTES = (("os", "system"), ("os", "popen"), ("sys", "modules"))


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of inner functions, classes and comprehensions too."""
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


def used_globals(function: FunctionType) -> dict[str, Any]:
    steps, known = list(_steps(function.__code__)), function.__globals__
    names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    opaque = sorted(_OPAQUE_BUILTINS & names - known.keys())
    opaque += [f"{name}.{part}" for name, part in _OPAQUE_ATTRIBUTES if name in names and part in attributes]
    if opaque:
        raise Unprovable(f"{function.__qualname__} uses {opaque[0]}")
    return {name: known[name] for name in sorted(names & known.keys())}


def inner_imports(function: FunctionType) -> Iterator[tuple[str, list[Any]]]:
    """For each import statement inside the function, the module's name and what the statement will give."""
    steps = list(_steps(function.__code__))
    for at in (at for at, step in enumerate(steps) if step.opname == "IMPORT_NAME"):
        level, wanted, name = (step.argval for step in steps[at - 2 : at + 1])
        with suppress(ImportError):  # it may be optional
            name = resolve_name("." * level + name, function.__globals__.get("__package__"))
            module = __import__(name, fromlist=wanted or ())
            found = (
                [getattr(module, item, None) for item in wanted] if wanted else [module, import_module(name)]
            )
            yield name, found
