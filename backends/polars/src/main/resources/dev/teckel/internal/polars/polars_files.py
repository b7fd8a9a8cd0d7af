"""Scans and sinks."""

import os
from typing import Any

import polars as pl
from bridge import Json
from polars_types import by_position, dtype_of, with_names

CODECS = {"none": "uncompressed"}


def scan_parquet(path: str, **options: Any) -> pl.LazyFrame:
    return pl.scan_parquet(path, glob=False, hive_partitioning=False, **options)


def _in_micros(dtype: Any, wire: Json) -> Any:
    """A type with microseconds wherever a timestamp is wanted of nanoseconds, as only of an INT96."""
    match wire:
        case {"array": element} if isinstance(dtype, pl.Array):
            return pl.Array(_in_micros(dtype.inner, element), dtype.size)
        case {"array": element} if isinstance(dtype, pl.List):
            return pl.List(_in_micros(dtype.inner, element))
        case {"map": [key, value]} if isinstance(dtype, pl.Map):
            # The unit within a map is honoured only if that is read as its entries.
            entry = {"key": _in_micros(dtype.key, key), "value": _in_micros(dtype.value, value)}
            return dtype if pl.Map(*entry.values()) == dtype else pl.List(pl.Struct(entry))
        case {"struct": fields} if isinstance(dtype, pl.Struct):
            pairs = zip(dtype.fields, fields, strict=True)
            return pl.Struct({own.name: _in_micros(own.dtype, to) for own, (_, to) in pairs})
        case "timestamp" if isinstance(dtype, pl.Datetime) and dtype.time_unit == "ns":
            return pl.Datetime("us", dtype.time_zone)
    return dtype


def _scan_instants(path: str, spec: Json) -> pl.LazyFrame:
    """Polars 2.1 reads INT96 as nanoseconds unless it is told otherwise, and those end in 2262."""
    trusts = not spec["misleading"]
    frame = scan_parquet(path, use_statistics=trusts)
    schema = frame.collect_schema()
    wide = {
        name: coarse
        for (name, dtype), (_, wire) in zip(schema.items(), spec["columns"], strict=True)
        if (coarse := _in_micros(dtype, wire)) != dtype
    }
    if not wide:
        return frame
    options = pl.ScanCastOptions(datetime_cast="nanosecond-downcast")
    return scan_parquet(path, use_statistics=trusts, schema={**schema, **wide}, cast_options=options)


def _scan_file(path: str, spec: Json) -> pl.LazyFrame:
    if spec["format"] == "parquet":
        return _scan_instants(path, spec)
    if spec["format"] == "csv":
        return pl.scan_csv(
            path,
            schema={name: dtype_of(wire) for name, wire in spec["columns"]},
            has_header=False,
            skip_rows=int(spec["header"]),
            separator=spec["separator"],
            quote_char=spec["quote"],
            null_values=spec["nullValue"] or None,
            raise_if_empty=False,
            glob=False,
        )
    columns = [spec["columns"][position] for position in spec["used"]]
    schema = {name: dtype_of(wire) for name, wire in columns or [["", "string"]]}
    # The JSON reader of Polars 2.1 takes every path for a pattern.
    return pl.scan_ndjson("".join(f"[{letter}]" if letter in "*?[" else letter for letter in path), schema=schema)


def scan(spec: Json) -> pl.LazyFrame:
    """A table of files, with its columns by position."""
    width = len(spec["columns"])
    row = f"c{width + 1}"
    is_parquet = spec["format"] == "parquet"
    frames = []
    for number, path in enumerate(spec["paths"]):
        frame = _scan_file(path, spec)
        names = frame.collect_schema().names() if is_parquet else [name for name, _ in spec["columns"]]
        frame = by_position(frame, {names[at]: (at, spec["columns"][at][1]) for at in spec["used"]})
        columns = [pl.col(f"c{at}") for at in spec["used"]]
        if spec["row"] and is_parquet:
            frame = frame.with_row_index("row")
            columns.append(pl.col("row").cast(pl.Int64).alias(row))
        if spec["file"] or not columns:
            frame = frame.with_columns(file=pl.lit(number, pl.Int64))
            columns.append(pl.col("file").alias(f"c{width}"))
        frames.append(frame.select(columns))
    if spec["row"] and not is_parquet:
        return pl.concat(frames).with_row_index(row, 1).cast({row: pl.Int64})
    return pl.concat(frames)


def _write_lines(frame: pl.LazyFrame, path: str, sink: Json) -> int:
    """In Polars 2.1 a sink into an open file can hang when a write fails, and `collect_batches` hides a panic."""
    rows = 0

    def append(lines: pl.DataFrame) -> None:
        nonlocal rows
        lines.write_csv(file, include_header=False, quote_style="never", line_terminator=sink["lineEnd"])
        rows += lines.height

    with open(path, "wb") as file:
        file.write(sink["header"].encode())
        file.flush()
        frame.select("c0").sink_batches(append)
    return rows


def _write_parquet(frame: pl.LazyFrame, path: str, sink: Json) -> int:
    codec: Any = CODECS.get(sink["codec"], sink["codec"])
    with_names(frame, list(zip(sink["names"], sink["types"], strict=True))).sink_parquet(path, compression=codec)
    return int(scan_parquet(path).select(pl.len()).collect().item())


def write(frame: pl.LazyFrame, sink: Json) -> list[Json]:
    """As `bridge.Engine.write`."""
    parts: dict[tuple[Any, ...], pl.LazyFrame] = {(): frame}
    if sink["keys"]:
        rows = frame.collect()
        groups = rows.partition_by(rows.columns[-sink["keys"] :], as_dict=True)
        parts = {keys: part.lazy() for keys, part in groups.items()}
    write_file = _write_lines if sink["format"] == "lines" else _write_parquet
    written: list[Json] = []
    for keys, part in parts.items():
        path = os.path.join(sink["folder"], str(len(written)))
        written.append({"path": path, "rows": write_file(part, path, sink), "keys": keys})
    return written
