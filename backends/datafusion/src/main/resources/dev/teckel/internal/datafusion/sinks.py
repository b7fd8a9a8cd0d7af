"""Frames as files."""

import itertools
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import datafusion
import functions
import pyarrow as pa
import pyarrow.parquet as pq
from arrow_types import arrow
from bridge import Json

# Rows are gathered up to this size before they are divided by their keys, so no file stays open.
CHUNK_BYTES = 256 << 20
CODECS = {"none": "uncompressed", "gzip": "gzip(6)", "zstd": "zstd(3)", "brotli": "brotli(1)", "lz4": "lz4_raw"}


def write(frame: datafusion.DataFrame, sink: Json, scratch: str) -> list[Json]:
    """As `Engine.write`."""
    paths = (Path(sink["folder"], str(number)) for number in itertools.count())
    names = frame.schema().names
    width = len(names) - sink["keys"]
    frame = frame.select(*_content(sink), *(datafusion.column(key).cast(pa.string()) for key in names[width:]))
    if sink["keys"]:
        return [
            _part(next(paths), [rows.select(range(width))], sink, keys)
            for chunk in _chunks(batches(frame))
            for keys, rows in _groups(chunk, names[width:])
        ]
    if sink["format"] == "lines" or _schema(sink) != _schema(sink, held=True, variant=pa.string()):
        return [_part(next(paths), (pa.table(batch) for batch in batches(frame)), sink, [])]
    return [_parquet(frame, next(paths), sink, scratch)]


def batches(frame: datafusion.DataFrame) -> Iterator[pa.RecordBatch]:
    return (batch.to_pyarrow() for batch in frame.execute_stream())


def _schema(sink: Json, *, held: bool = False, variant: pa.DataType = None) -> pa.Schema:
    types = [arrow(wire, held=held, variant=variant or pa.json_()) for wire in sink["types"]]
    return pa.schema(zip(sink["names"], types, strict=True))


def _content(sink: Json) -> list[datafusion.Expr]:
    if sink["format"] == "lines":
        line = datafusion.functions.concat(datafusion.column("c0"), datafusion.literal(sink["lineEnd"]))
        return [line.cast(pa.large_string()).alias("c0")]
    return [
        functions.converted(
            datafusion.column(f"c{i}").cast(arrow(wire, held=True)), arrow(wire, held=True), arrow(wire), f"named{i}"
        ).alias(f"c{i}")
        for i, wire in enumerate(sink["types"])
    ]


def _parquet(frame: datafusion.DataFrame, path: Path, sink: Json, scratch: str) -> Json:
    """By DataFusion's own writer, which encodes columns in parallel."""
    link = Path(tempfile.mkdtemp(dir=scratch), "folder")
    link.symlink_to(path.parent)
    path = path.with_suffix(".parquet")
    # The writer of DataFusion 55 sorts by what it takes the order to be before the plan has its sorts. The
    # greatest of one value is that value, of whose order it knows nothing.
    columns = (datafusion.functions.greatest(datafusion.column(f"c{i}")) for i in range(len(sink["names"])))
    named = frame.select(*(column.alias(name) for column, name in zip(columns, sink["names"], strict=True)))
    options = datafusion.ParquetWriterOptions(
        compression=CODECS.get(sink["codec"], sink["codec"]), skip_arrow_metadata=True
    )
    named.write_parquet_with_options((link / path.name).as_uri(), options)
    if not path.exists():
        return _part(path, [], sink, [])
    with pa.OSFile(str(path)) as file:
        return {"path": str(path), "rows": pq.read_metadata(file).num_rows, "keys": []}


def _part(path: Path, tables: Iterable[pa.Table], sink: Json, keys: list[str | None]) -> Json:
    rows = 0
    with path.open("wb") as file:
        if sink["format"] == "lines":
            file.write(sink["header"].encode())
            for lines in (chunk for table in tables for chunk in table.column(0).chunks if len(chunk)):
                _, offsets, text = lines.buffers()
                starts = memoryview(offsets).cast("q")[lines.offset :]
                file.write(text[starts[0] : starts[len(lines)]])
                rows += len(lines)
        else:
            schema = _schema(sink)
            with pq.ParquetWriter(file, schema, compression=sink["codec"], store_schema=False) as writer:
                for chunk in _chunks(batch for table in tables for batch in table.to_batches()):
                    writer.write_table(chunk.rename_columns(schema.names).cast(schema))
                    rows += chunk.num_rows
    return {"path": str(path), "rows": rows, "keys": keys}


def _chunks(source: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    gathered: list[pa.RecordBatch] = []
    size = 0
    for batch in source:
        gathered.append(batch)
        size += batch.nbytes
        if size >= CHUNK_BYTES:
            yield pa.Table.from_batches(gathered)
            gathered, size = [], 0
    if gathered:
        yield pa.Table.from_batches(gathered)


def _groups(rows: pa.Table, keys: list[str]) -> Iterator[tuple[list[str | None], pa.Table]]:
    rows = rows.combine_chunks()
    numbered = rows.select(keys).append_column("row", pa.arange(0, rows.num_rows))
    groups = numbered.group_by(keys, use_threads=False).aggregate([("row", "list")])
    for values, members in zip(groups.select(keys).to_pylist(), groups["row_list"], strict=True):
        yield list(values.values()), rows.take(members.values)
