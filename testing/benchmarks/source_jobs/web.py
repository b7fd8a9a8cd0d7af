"""A REST API against dlt, and a file on a web server against a download and DuckDB."""

import functools
import http.server
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb
from harness.source import ORDERS, SourceJob

PAGE_ROWS = 1000


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[Mapping[str, str]]:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"URL": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


@contextmanager
def pages(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    records = duckdb.sql(f"SELECT to_json(o) FROM ({ORDERS.format(rows=rows)}) AS o").fetchall()
    with served(folder) as variables:
        for start in range(0, rows, PAGE_ROWS):
            data = ",".join(row[0] for row in records[start : start + PAGE_ROWS])
            following = f'"{variables["URL"]}/{start + PAGE_ROWS}.json"' if start + PAGE_ROWS < rows else "null"
            (folder / f"{start}.json").write_text(f'{{"data": [{data}], "next": {following}}}')
        yield variables


@contextmanager
def one_file(folder: Path, rows: int) -> Iterator[Mapping[str, str]]:
    duckdb.sql(f"COPY ({ORDERS.format(rows=rows)}) TO '{folder}/orders.csv'")
    with served(folder) as variables:
        yield variables


def pipeline(source: str) -> str:
    return f"""
version: "3.0"
input: [{{name: orders, {source}}}]
output: [{{name: orders, format: parquet, path: out/orders.parquet}}]
"""


JOBS = [
    SourceJob(
        "rest",
        "dlt",
        50_000,
        pages,
        pipeline('format: rest, path: "${URL}/0.json", options: {records: data, next: next}'),
        """
import os, duckdb
os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"
import dlt
from dlt.sources.rest_api import rest_api_source

paging = {"type": "json_link", "next_url_path": "next"}
endpoint = {"path": "0.json", "data_selector": "data", "paginator": paging}
resources = [{"name": "orders", "endpoint": endpoint}]
source = rest_api_source({"client": {"base_url": os.environ["URL"]}, "resources": resources})
lake = dlt.destinations.filesystem(os.path.abspath("lake"))
dlt.pipeline("orders", pipelines_dir="state", destination=lake).run(source, loader_file_format="parquet")
duckdb.sql("COPY (SELECT * EXCLUDE (_dlt_load_id, _dlt_id) FROM 'lake/*/orders/*.parquet') TO 'out/orders.parquet'")
""",
    ),
    SourceJob(
        "http-csv",
        "DuckDB",
        1_000_000,
        one_file,
        pipeline('format: csv, path: "${URL}/orders.csv", options: {header: true, inferSchema: true}'),
        """
import os, urllib.request, duckdb
urllib.request.urlretrieve(os.environ["URL"] + "/orders.csv", "orders.csv")
duckdb.sql("COPY (FROM 'orders.csv') TO 'out/orders.parquet'")
""",
    ),
]
