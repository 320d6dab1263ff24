"""Everything that a save can hold, described by its fields and their defaults, and not by the names of classes."""

from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT, structs

from crawltracker.rules.record import Record
from crawltracker.session.records.time import PendingStep
from crawltracker.session.saved_kinds import EVENTS, STEPS
from crawltracker.session.state import PARTS
from crawltracker.storage.schema import SCHEMA


def stored_shapes():
    shapes = {"tables": " ".join(SCHEMA.split())}
    for family, members in {"part": PARTS, "event": EVENTS, "step": STEPS}.items():
        for name, shape in sorted(members.items()):
            shapes[f"{family} {name}"] = _shape(shape, ())
    return shapes


def _shape(shape, within):
    origin, arguments = get_origin(shape), get_args(shape)
    if shape is PendingStep or shape in within:
        return "a step" if shape is PendingStep else "itself"
    if origin is Annotated:
        return _shape(arguments[0], within)
    if origin is Literal:
        return " | ".join(sorted(map(repr, arguments)))
    if origin:
        name = "either" if origin in (Union, UnionType) else origin.__name__
        return {name: [_shape(argument, within) for argument in arguments]}
    if isinstance(shape, type) and issubclass(shape, Record):
        return {name: [_shape(kind, (*within, shape)), default] for name, kind, default in _fields(shape)}
    return getattr(shape, "__name__", repr(shape))


def _fields(shape):
    for field in structs.fields(shape):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        yield field.name, field.type, "required" if field.required else _default(default)


def _default(value):
    return "its defaults" if isinstance(value, Record) and value == type(value)() else repr(value)
