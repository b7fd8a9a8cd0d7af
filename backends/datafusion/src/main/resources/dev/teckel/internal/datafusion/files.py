"""File tables as frames."""

import tempfile
from pathlib import Path

import datafusion
import functions
import pyarrow as pa
import pyarrow.parquet as pq
from arrow_types import arrow
from bridge import Json

FILE = "teckel file"


def scan(context: datafusion.SessionContext, spec: Json, scratch: str) -> datafusion.DataFrame:
    """The columns that `FileTable` describes, in no set order."""
    name = spec["name"] + "_raw"
    _register(context, name, spec, scratch)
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


def seems_constant(spec: Json) -> bool:
    """Whether a file's statistics, which leave out NaN, give one value for a column of floats.

    DataFusion 55 would take that value for every row, and not read the column.
    """
    floats = {spec["columns"][i][0] for i in spec["used"] if spec["columns"][i][1] in ("float", "double")}
    for path in spec["paths"] if floats and spec["format"] == "parquet" else []:
        with pa.OSFile(path) as file:
            footer = pq.read_metadata(file)
        for leaf in (i for i in range(footer.num_columns) if footer.schema.column(i).path in floats):
            known = (footer.row_group(group).column(leaf).statistics for group in range(footer.num_row_groups))
            if len({end for range_ in known if range_ and range_.has_min_max for end in (range_.min, range_.max)}) == 1:
                return True
    return False


def _read_as(wire: Json) -> pa.DataType:
    return pa.string_view() if wire == "string" else arrow(wire)


def _register(context: datafusion.SessionContext, name: str, spec: Json, scratch: str) -> None:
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
        has_maps = len(spec["paths"]) > 1 and "{'map':" in repr(spec["columns"])
        used = [spec["columns"][position] for position in spec["used"]] or [["", "string"]]
        known = pa.schema([(stored, _read_as(wire)) for stored, wire in used]) if has_maps else None
        context.register_parquet(name, location, table_partition_cols=partitions, file_extension="", schema=known)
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
