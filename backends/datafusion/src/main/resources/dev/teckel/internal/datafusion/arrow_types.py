"""Arrow's types for those of the protocol, and back."""

import re

import pyarrow as pa
from bridge import Json

NAMED = {
    "boolean": pa.bool_(),
    "byte": pa.int8(),
    "short": pa.int16(),
    "integer": pa.int32(),
    "long": pa.int64(),
    "float": pa.float32(),
    "double": pa.float64(),
    "string": pa.string(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "timestamp_ntz": pa.timestamp("us"),
    "time": pa.time64("us"),
}
WIDENED = {
    pa.null(): "null",
    pa.uint8(): "short",
    pa.uint16(): "integer",
    pa.uint32(): "long",
    pa.uint64(): {"decimal": [20, 0]},
    pa.float16(): "float",
    pa.large_string(): "string",
    pa.string_view(): "string",
    pa.large_binary(): "binary",
    pa.binary_view(): "binary",
    pa.date64(): "date",
    pa.time32("s"): "time",
    pa.time32("ms"): "time",
    pa.time64("ns"): "nano_time",
    pa.uuid(): "binary",
    pa.json_(): "variant",
    pa.json_(pa.large_string()): "variant",
}
DESCRIBED = {type_: name for name, type_ in NAMED.items()} | WIDENED


def arrow(wire: Json, *, held: bool = False, variant: pa.DataType = NAMED["string"]) -> pa.DataType:
    """With `held`, fields have the names that `Spelling.fieldNames` gives them in SQL."""

    def part(inner: Json) -> pa.DataType:
        return arrow(inner, held=held, variant=variant)

    match wire:
        case {"decimal": [precision, scale]}:
            return pa.decimal128(precision, scale)
        case {"array": element}:
            return pa.list_(part(element))
        case {"map": [key, value]}:
            return pa.map_(part(key), part(value))
        case {"struct": []}:
            return pa.struct([("#", pa.bool_())])
        case {"struct": fields}:
            return pa.struct(
                (f"#{i}" if held and not re.fullmatch(r'[^"\\#][^"\\]*', name) else name, part(inner))
                for i, (name, inner) in enumerate(fields)
            )
    return variant if wire == "variant" else NAMED[wire]


def described(type_: pa.DataType) -> Json:
    """A type that the protocol lacks keeps Arrow's name."""
    if pa.types.is_dictionary(type_):
        return described(type_.value_type)
    if pa.types.is_decimal(type_):
        return {"decimal": [type_.precision, type_.scale]}
    if pa.types.is_timestamp(type_):
        return ("nano_" if type_.unit == "ns" else "") + ("timestamp" if type_.tz else "timestamp_ntz")
    if pa.types.is_map(type_):
        return {"map": [described(type_.key_type), described(type_.item_type)]}
    if pa.types.is_struct(type_):
        return {"struct": [[field.name, described(field.type)] for field in type_]}
    if pa.types.is_nested(type_) and hasattr(type_, "value_type"):
        return {"array": described(type_.value_type)}
    return "binary" if pa.types.is_fixed_size_binary(type_) else DESCRIBED.get(type_, f"arrow:{type_}")
