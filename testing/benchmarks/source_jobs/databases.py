"""A table of MySQL: read against Polars with ConnectorX, and written against `LOAD DATA LOCAL`."""

import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb
from harness import ROOT
from harness.source import ORDERS, SourceJob

ENGINES = ROOT.parents[1] / ".ci" / "engines"
COLUMNS = "id BIGINT, customer VARCHAR(20), region VARCHAR(9), amount DOUBLE, pieces BIGINT, day DATE, note VARCHAR(40)"
TABLE = """format: jdbc, path: "jdbc:mysql://127.0.0.1:${PORT}/teckel",
  options: {dbtable: orders, user: teckel, password: on-loopback}"""
LOAD = """
LOAD DATA LOCAL INFILE %s INTO TABLE orders FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES
(id, customer, region, amount, pieces, day, @note) SET note = NULLIF(@note, '')
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """A MySQL of `.ci/engines`, with a table `orders`."""

    port = 0

    def execute(self, sql: str, *parameters: str) -> None:
        import pymysql  # noqa: PLC0415

        login = {"user": "teckel", "password": "on-loopback", "database": "teckel"}
        with pymysql.connect(host="127.0.0.1", port=self.port, local_infile=True, autocommit=True, **login) as database:
            database.cursor().execute(sql, parameters or None)

    @contextmanager
    def empty(self, folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
        duckdb.sql(f"COPY ({ORDERS.format(rows=rows)}) TO '{folder}/orders.csv'")
        self.port = free_port()
        which = ["mysql", "--port", str(self.port)]
        subprocess.run([ENGINES, "start", *which, "local-infile=1"], check=True, stdout=subprocess.DEVNULL)
        try:
            self.execute(f"CREATE TABLE orders ({COLUMNS}) ENGINE = InnoDB CHARACTER SET utf8mb4")
            yield {"PORT": str(self.port), "ORDERS": f"{folder}/orders.csv"}
        finally:
            subprocess.run([ENGINES, "kill", *which], check=True)

    @contextmanager
    def filled(self, folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
        with self.empty(folder, rows) as variables:
            self.execute(LOAD, variables["ORDERS"])
            yield variables

    def move_rows(self, out: Path) -> None:
        import polars  # noqa: PLC0415

        address = f"mysql://teckel:on-loopback@127.0.0.1:{self.port}/teckel"
        polars.read_database_uri("SELECT * FROM orders", address).write_parquet(out / "orders.parquet")
        self.execute("TRUNCATE orders")


SERVER = Server()
JOBS = [
    SourceJob(
        "mysql-read",
        "Polars with ConnectorX",
        500_000,
        SERVER.filled,
        f"""
version: "3.0"
input: [{{name: orders, {TABLE}}}]
output: [{{name: orders, format: parquet, path: out/orders.parquet}}]
""",
        """
import os, polars
address = f"mysql://teckel:on-loopback@127.0.0.1:{os.environ['PORT']}/teckel"
polars.read_database_uri("SELECT * FROM orders", address).write_parquet("out/orders.parquet")
""",
    ),
    SourceJob(
        "mysql-write",
        "LOAD DATA LOCAL",
        500_000,
        SERVER.empty,
        f"""
version: "3.0"
input: [{{name: orders, format: csv, path: "${{ORDERS}}", options: {{header: true, inferSchema: true}}}}]
output: [{{name: orders, mode: append, {TABLE}}}]
""",
        f"""
import os, pymysql
database = pymysql.connect(host="127.0.0.1", port=int(os.environ["PORT"]), user="teckel", password="on-loopback",
                           database="teckel", local_infile=True)
database.cursor().execute({LOAD!r}, [os.environ["ORDERS"]])
database.commit()
""",
        readable=SERVER.move_rows,
    ),
]
