"""Turns plain YAML values into dataclasses, by their type annotations."""

from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from mlknn_rw.config._errors import ConfigError, check_known, unknown

T = TypeVar("T")
_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def parse(kind: type[T], value: Any, where: str) -> T:
    """An unknown or missing key, or a value of the wrong type, is a ConfigError that names `where`.

    One value stands for a list of one, null for an empty section, and a number may serve as text.
    """
    return _parse(kind, value, where)


def _parse(kind: Any, value: Any, where: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if origin in (UnionType, Union):
        (inner,) = (argument for argument in arguments if argument is not NoneType)
        return None if value is None else _parse(inner, value, where)
    if origin is Literal:
        if value not in arguments:
            raise unknown(f"value of {where}:", value, arguments)
        return value
    if origin is list:
        items = value if isinstance(value, list | tuple) else [] if value is None else [value]
        return [_parse(arguments[0], item, where) for item in items]
    if origin is dict:
        return {key: _parse(arguments[1], v, f"{where}.{key}") for key, v in _section(value, where).items()}
    if is_dataclass(kind):
        return _dataclass(kind, _section(value, where), where)
    accepted = {bool: (bool,), int: (int,), float: (int, float), str: (str, int, float)}[kind]
    if type(value) not in accepted:
        raise ConfigError(f"{where} must be {_WORDS[kind]}, not {value!r}.")
    return str(value) if kind is str else value


def _section(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict | None):
        raise ConfigError(f"{where} must hold keys and values, not {value!r}.")
    return {str(key): item for key, item in (value or {}).items()}


def _dataclass(kind: Any, given: dict[str, Any], where: str) -> Any:
    hints, prefix = get_type_hints(kind), f"{where}." if where else ""
    check_known(f"key of {where}:", given, [field.name for field in fields(kind)])
    for field in fields(kind):
        if field.name not in given and field.default is MISSING and field.default_factory is MISSING:
            raise ConfigError(f"{prefix}{field.name} needs a value.")
    values = {name: _parse(hints[name], value, prefix + name) for name, value in given.items()}
    try:
        return kind(**values)
    except ValueError as error:  # from __post_init__, whose messages start with the key
        raise ConfigError(f"{prefix}{error}") from None
