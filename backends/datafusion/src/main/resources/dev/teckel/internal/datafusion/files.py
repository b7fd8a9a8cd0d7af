"""File tables as frames."""

import tempfile
from pathlib import Path

import datafusion
import functions
import pyarrow as pa
from arrow_types import arrow
from bridge import Json

FILE = "teckel file"


def scan(context: datafusion.SessionContext, spec: Json, scratch: str, *, prunes: bool) -> datafusion.DataFrame:
    """The columns that `FileTable` describes, in no set order."""
    name = spec["name"] + "_raw"
    _register(context, name, spec, scratch, prunes=prunes)
    items = []
    for position in spec["used"]:
        stored, wire = spec["columns"][position]
        value = datafusion.column('"' + stored.replace('"', '""') + '"').cast(_read_as(wire))
        held = functions.converted(value, arrow(wire), arrow(wire, held=True), f"{name}{position}")
        items.append(held.alias(f"c{position}"))
    width = len(spec["columns"])
    if spec["file"]:
        items.append(datafusion.column(f'"{FILE}"').alias(f"c{width}"))
    frame = context.table(name)
    if not spec["row"]:
        return frame.select(*items or [datafusion.literal(True).alias("present")])
    row = f"c{width + 1}"
    if spec["format"] != "parquet":
        return frame.select(*items, datafusion.functions.row_number().cast(pa.int64()).alias(row))
    # In DataFusion 55 only the scan can compute this, so no filter may move below it. One still prunes row groups.
    context.remove_optimizer_rule("push_down_filter")
    return frame.select(*items, context.udf("file_row_index")().alias(row))


def _holds_map(wire: Json) -> bool:
    match wire:
        case {"array": element}:
            return _holds_map(element)
        case {"struct": fields}:
            return any(_holds_map(field) for _, field in fields)
    return isinstance(wire, dict) and "map" in wire


def _read_as(wire: Json) -> pa.DataType:
    return pa.string_view() if wire == "string" else arrow(wire)


def _register(context: datafusion.SessionContext, name: str, spec: Json, scratch: str, *, prunes: bool) -> None:
    """DataFusion reads one folder, and takes some characters of a path for a glob, so it is given links."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, path in enumerate(spec["paths"]):
        link = folder / (f"{FILE}={number:08}/data" if spec["file"] else f"{number:08}")
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(path)
    location = folder.as_uri() + "/"
    partitions: list[tuple[str, pa.DataType]] = [(FILE, pa.int64())] if spec["file"] else []
    if spec["format"] == "parquet":
        # DataFusion 55 cannot merge maps whose parts have other names or field ids from file to file.
        has_maps = len(spec["paths"]) > 1 and any(_holds_map(wire) for _, wire in spec["columns"])
        used = [spec["columns"][position] for position in spec["used"]] or [["", "string"]]
        known = pa.schema([(stored, _read_as(wire)) for stored, wire in used]) if has_maps else None
        context.register_parquet(
            name, location, table_partition_cols=partitions, parquet_pruning=prunes, file_extension="", schema=known
        )
        return
    schema = pa.schema([(stored, _read_as(wire)) for stored, wire in spec["columns"]] or [("absent", pa.null())])
    compression = "uncompressed" if spec["compression"] == "none" else spec["compression"]
    if spec["format"] == "json":
        context.register_json(
            name,
            location,
            schema,
            file_extension="",
            table_partition_cols=partitions,
            file_compression_type=compression,
        )
        return
    options = datafusion.CsvReadOptions(
        has_header=spec["header"],
        delimiter=spec["separator"],
        quote=spec["quote"],
        newlines_in_values=spec["multiLine"],
        schema=schema,
        file_extension="",
        table_partition_cols=partitions,
        file_compression_type=compression,
    )
    context.register_csv(name, location, options=options)
