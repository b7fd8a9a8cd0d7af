"""How far DataFusion 55 may go by the statistics in Parquet's footers."""

import enum
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq
from bridge import Json


class Trust(enum.IntEnum):
    NONE = 0
    ROW_GROUPS = 1
    FILES = 2


def trust(spec: Json) -> Trust:
    """The least that any column of a table earns, of those that are read."""
    if spec["format"] != "parquet":
        return Trust.FILES
    return Trust.NONE if spec["misleading"] else min(map(_earned, _columns(spec)), default=Trust.FILES)


def _columns(spec: Json) -> Iterator[list[pq.ColumnChunkMetaData]]:
    """The chunks of each file's flat columns. DataFusion takes no bounds from an INT96."""
    used = {spec["columns"][position][0] for position in spec["used"]}
    for path in spec["paths"]:
        with pa.OSFile(path) as file:
            footer = pq.read_metadata(file)
        groups = [footer.row_group(number) for number in range(footer.num_row_groups)]
        for number, leaf in enumerate(footer.schema):
            if leaf.path in used and leaf.physical_type != "INT96":
                yield [group.column(number) for group in groups if group.num_rows]


def _earned(chunks: list[pq.ColumnChunkMetaData]) -> Trust:
    known = [chunk.statistics for chunk in chunks]
    # It takes a missing count of NULLs for zero.
    if not all(chunk and chunk.has_null_count for chunk in known):
        return Trust.NONE
    # It takes the bounds of some row groups for those of the file.
    filled = [chunk for chunk in known if chunk.num_values]
    if not all(chunk.has_min_max for chunk in filled):
        return Trust.ROW_GROUPS
    # Bounds leave out NaN. Where they meet, it takes their value for every row, and does not read the column.
    floats = [chunk for chunk in filled if chunk.physical_type in ("FLOAT", "DOUBLE")]
    ends = {end for chunk in floats for end in (chunk.min, chunk.max)}
    return Trust.ROW_GROUPS if len(ends) == 1 else Trust.FILES
