"""Iceberg tables in a SQLite catalogue, against PyIceberg."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
from harness.source import ORDERS, SourceJob
from pyiceberg.catalog.sql import SqlCatalog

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


def catalog(folder: Path) -> SqlCatalog:
    return SqlCatalog("default", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{folder}")


@contextmanager
def files(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    duckdb.sql(f"COPY ({ORDERS.format(rows=rows)}) TO '{folder}/orders.parquet'")
    yield {"DATA": str(folder)}


@contextmanager
def table(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    """A file for each append, and changes to the last rows, half of which are new."""
    parts = duckdb.connect().sql(ORDERS.format(rows=rows)).to_arrow_reader(PART_ROWS)
    tables = catalog(folder)
    tables.create_namespace("sales")
    orders = tables.create_table("sales.orders", parts.schema)
    for part in parts:
        orders.append(pa.Table.from_batches([part]))
    last = f"FROM ({ORDERS.format(rows=rows + CHANGED_ROWS // 2)}) WHERE id >= {rows - CHANGED_ROWS // 2}"
    duckdb.sql(f"COPY (SELECT * REPLACE (pieces + 1 AS pieces) {last}) TO '{folder}/changes.parquet'")
    yield {"DATA": str(folder)}


def export(out: Path) -> None:
    """Puts the table's rows in its place."""
    tasks = catalog(out).load_table("sales.orders").scan().plan_files()
    paths = [task.file.file_path.removeprefix("file://") for task in tasks]
    duckdb.sql(f"COPY (FROM read_parquet({paths}, hive_partitioning = false)) TO '{out}/orders.parquet'")
    (out / "catalog.db").unlink()
    shutil.rmtree(out / "sales", ignore_errors=True)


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
