"""A table of SQLite, against Python's `sqlite3` and Polars."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
from harness.source import ORDERS, SourceJob

CREATE = (
    "CREATE TABLE orders (id BIGINT, customer TEXT, region TEXT, amount DOUBLE, pieces BIGINT, day DATE, note TEXT)"
)
INSERT = "INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?)"


@contextmanager
def in_table(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    orders = duckdb.sql(f"SELECT * REPLACE (day::VARCHAR AS day) FROM ({ORDERS.format(rows=rows)})")
    with closing(sqlite3.connect(folder / "shop.db")) as database, database:
        database.execute(CREATE)
        for batch in orders.to_arrow_reader():
            database.executemany(INSERT, zip(*batch.to_pydict().values(), strict=True))
    yield {"SOURCE": str(folder / "shop.db")}


@contextmanager
def in_parquet(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    duckdb.sql(ORDERS.format(rows=rows)).write_parquet(str(folder / "orders.parquet"))
    yield {"SOURCE": str(folder / "orders.parquet")}


def table_as_parquet(out: Path) -> None:
    import polars  # noqa: PLC0415

    rows = polars.read_database_uri("SELECT * FROM orders", f"sqlite://{out / 'shop.db'}")
    rows.write_parquet(out / "orders.parquet")
    (out / "shop.db").unlink()


JOBS = [
    SourceJob(
        "sqlite-read",
        "sqlite3 and Polars",
        1_000_000,
        in_table,
        """
version: "3.0"
input: [{name: orders, format: jdbc, path: "jdbc:sqlite:${SOURCE}", options: {dbtable: orders}}]
output: [{name: orders, format: parquet, path: out/orders.parquet}]
""",
        """
import os, polars, sqlite3
rows = polars.read_database("SELECT * FROM orders", sqlite3.connect(os.environ["SOURCE"]), infer_schema_length=1000)
rows.with_columns(polars.col("day").str.to_date()).write_parquet("out/orders.parquet")
""",
    ),
    SourceJob(
        "sqlite-write",
        "Polars and sqlite3",
        1_000_000,
        in_parquet,
        """
version: "3.0"
input: [{name: orders, format: parquet, path: "${SOURCE}"}]
output: [{name: orders, format: jdbc, path: "jdbc:sqlite:out/shop.db", options: {dbtable: orders}}]
""",
        f"""
import os, polars, sqlite3
rows = polars.read_parquet(os.environ["SOURCE"]).cast({{"day": polars.String}})
with sqlite3.connect("out/shop.db") as database:
    database.execute({CREATE!r})
    database.executemany({INSERT!r}, rows.iter_rows())
""",
        readable=table_as_parquet,
    ),
]
