"""Iceberg tables in a SQLite catalogue, against PyIceberg."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from harness.source import ORDERS, SourceJob

PART_ROWS = 250_000
CHANGED_ROWS = 10_000
ROWS = 2_000_000

CATALOG = """
import os
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog
def catalog(folder):
    return SqlCatalog("default", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{os.path.abspath(folder)}")
"""
# Run before each contender. A commit only adds files, so a copy of the catalogue stands for the table as it was.
OWN_CATALOG = "cp $DATA/catalog.db out/catalog.db"


def apart(folder: Path, script: str) -> None:
    """In a process of its own, since a contender's peak memory starts at that of its parent."""
    subprocess.run(
        [sys.executable, "-c", f"import duckdb\n{script}"], cwd=folder, stdout=subprocess.DEVNULL, check=True
    )


@contextmanager
def files(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    apart(folder, f"duckdb.sql({ORDERS.format(rows=rows)!r}).write_parquet('orders.parquet')")
    yield {"DATA": str(folder)}


@contextmanager
def table(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    """A file for each append, and changes to the last rows, half of which are new."""
    last = f"FROM ({ORDERS.format(rows=rows + CHANGED_ROWS // 2)}) WHERE id >= {rows - CHANGED_ROWS // 2}"
    changes = f"SELECT * REPLACE (pieces + 1 AS pieces) {last}"
    script = f"""
import pyarrow as pa
duckdb.sql({changes!r}).write_parquet("changes.parquet")
parts = duckdb.sql({ORDERS.format(rows=rows)!r}).to_arrow_reader({PART_ROWS})
tables = catalog(".")
tables.create_namespace("sales")
orders = tables.create_table("sales.orders", parts.schema)
for part in parts:
    orders.append(pa.Table.from_batches([part]))
"""
    apart(folder, CATALOG + script)
    yield {"DATA": str(folder)}


def export(out: Path) -> None:
    """Puts the table's rows in its place."""
    script = """
import logging, shutil
logging.disable(logging.WARNING)
tasks = catalog(".").load_table("sales.orders").scan().plan_files()
paths = [task.file.file_path.removeprefix("file://") for task in tasks]
duckdb.read_parquet(paths, hive_partitioning=False).write_parquet("orders.parquet")
os.remove("catalog.db")
shutil.rmtree("sales", ignore_errors=True)
"""
    apart(out, CATALOG + script)


JOBS = [
    SourceJob(
        "iceberg-read",
        "PyIceberg",
        ROWS,
        table,
        """
version: "3.0"
input: [{name: orders, format: iceberg, path: "jdbc:sqlite:${DATA}/catalog.db", options: {table: sales.orders}}]
transformation: [{name: kept, where: {from: orders, filter: "id >= 500000 AND region = 'north'"}}]
output: [{name: kept, format: parquet, path: out/kept.parquet}]
""",
        CATALOG
        + """
orders = catalog(os.environ["DATA"]).load_table("sales.orders")
pq.write_table(orders.scan("id >= 500000 AND region = 'north'").to_arrow(), "out/kept.parquet")
""",
    ),
    SourceJob(
        "iceberg-write",
        "PyIceberg",
        ROWS,
        files,
        """
version: "3.0"
input: [{name: orders, format: parquet, path: "${DATA}/orders.parquet"}]
output:
  - name: orders
    format: iceberg
    path: jdbc:sqlite:out/catalog.db
    options: {table: sales.orders, warehouse: out, partitionBy: "year(day)", compression: zstd}
""",
        CATALOG
        + """
from pyiceberg.transforms import YearTransform
rows = pq.read_table(os.environ["DATA"] + "/orders.parquet")
tables = catalog("out")
tables.create_namespace("sales")
with tables.create_table_transaction("sales.orders", rows.schema) as orders:
    orders.update_spec().add_field("day", YearTransform()).commit()
    orders.append(rows)
""",
        readable=export,
    ),
    SourceJob(
        "iceberg-upsert",
        "PyIceberg",
        ROWS,
        table,
        f"""
version: "3.0"
hooks: {{preExecution: [{{name: own, command: '{OWN_CATALOG}'}}]}}
input: [{{name: changes, format: parquet, path: "${{DATA}}/changes.parquet"}}]
output:
  - name: changes
    format: iceberg
    path: jdbc:sqlite:out/catalog.db
    mode: append
    options: {{table: sales.orders, upsertKeys: id, compression: zstd}}
""",
        CATALOG
        + f"""
os.system("{OWN_CATALOG}")
changes = pq.read_table(os.environ["DATA"] + "/changes.parquet")
catalog("out").load_table("sales.orders").upsert(changes, join_cols=["id"])
""",
        readable=export,
    ),
]
