"""DataFusion behind the bridge. Each statement has a context of its own, with the settings that it names."""

import functools
from typing import Any

import bridge
import datafusion
import files
import folds
import footers
import functions
import pyarrow as pa
import pyarrow.parquet as pq
import sinks
from arrow_types import arrow, described
from bridge import Json

READ_ONLY = datafusion.SQLOptions().with_allow_ddl(False).with_allow_dml(False).with_allow_statements(False)


class DataFusion:
    def __init__(self, threads: int, memory: int, scratch: str) -> None:
        self._threads = threads
        self._memory = memory
        self._scratch = scratch
        self._tables: dict[str, pa.Table] = {}

    def _context(self, settings: dict[str, str]) -> datafusion.SessionContext:
        runtime = datafusion.RuntimeEnvBuilder().with_temp_file_path(self._scratch)
        if self._memory:
            runtime = runtime.with_fair_spill_pool(self._memory)
        config = datafusion.SessionConfig({"datafusion.execution.target_partitions": str(self._threads), **settings})
        return datafusion.SessionContext(config, runtime)

    def _with_functions(self, body: Json, settings: dict[str, str]) -> datafusion.SessionContext:
        context = self._context({**body["settings"], **settings})
        functions.register(context, body["arities"])
        for_steps = functools.partial(self._with_functions, body, {"datafusion.execution.target_partitions": "1"})
        for number, fold in enumerate(body["folds"]):
            context.register_udf(folds.function(f"teckel_fold{number}", fold, for_steps))
        return context

    def _frame(self, statement: Json) -> datafusion.DataFrame:
        body = statement["body"]
        scans = [(spec, footers.trust(spec)) for spec in statement["files"]]
        collects = all(trust == footers.Trust.FILES for _, trust in scans)
        context = self._with_functions(body, {"datafusion.execution.collect_statistics": str(collects).lower()})
        for table in body["tables"]:
            _register(context, table, self._tables[table])
        for spec, trust in scans:
            prunes = trust >= footers.Trust.ROW_GROUPS
            context.register_view(spec["name"], files.scan(context, spec, self._scratch, prunes=prunes))
        for query in body["queries"]:
            views = {name: _table(context.sql_with_options(sql, READ_ONLY)) for name, sql in query["views"]}
            result = _table(self._user_query(query, views))
            types = [arrow(wire) for wire in query["types"]]
            columns = [column.cast(type_) for column, type_ in zip(result.columns, types, strict=True)]
            _register(context, query["table"], pa.table(columns, [f"c{i}" for i in range(len(columns))]))
        return context.sql_with_options(body["sql"], READ_ONLY)

    def _user_query(self, query: Json, views: dict[str, pa.Table]) -> datafusion.DataFrame:
        """In a context that holds nothing but its views."""
        context = self._context(query["settings"])
        for name, rows in views.items():
            _register(context, '"' + name.replace('"', '""') + '"', rows)
        return context.sql_with_options(query["text"], READ_ONLY)

    def describe_file(self, path: str) -> list[Json]:
        with pa.OSFile(path) as file:
            return [[field.name, described(field.type)] for field in pq.ParquetFile(file).schema_arrow]

    def read_whole(self, path: str) -> None:
        with pa.OSFile(path) as file:
            for _ in pq.ParquetFile(file).iter_batches():
                pass

    def describe_query(self, query: Json) -> Json:
        views = {name: pa.schema(arrow(wire)).empty_table() for name, wire in query["views"]}
        return [[field.name, described(field.type)] for field in self._user_query(query, views).schema()]

    def store(self, table: str, statement: Json) -> None:
        self._tables[table] = _table(self._frame(statement))

    def load(self, table: str, columns: list[list[str | None]]) -> None:
        self._tables[table] = pa.table({f"c{i}": pa.array(values, pa.string()) for i, values in enumerate(columns)})

    def drop(self, table: str) -> None:
        del self._tables[table]

    def fetch(self, statement: Json) -> list[list[Any]]:
        return [column.to_pylist() for column in _table(self._frame(statement)).columns]

    def write(self, statement: Json, sink: Json) -> list[Json]:
        return sinks.write(self._frame(statement), sink, self._scratch)


def _table(frame: datafusion.DataFrame) -> pa.Table:
    batches = list(sinks.batches(frame))
    return pa.Table.from_batches(batches, batches[0].schema if batches else frame.schema())


def _register(context: datafusion.SessionContext, name: str, rows: pa.Table) -> None:
    """As one partition, which keeps the order of the rows."""
    batches = rows.to_batches() or [pa.RecordBatch.from_pylist([], rows.schema)]
    context.register_record_batches(name, [batches])


def start(threads: int, memory: int, scratch: str) -> bridge.Engine:
    return DataFusion(threads, memory, scratch)
