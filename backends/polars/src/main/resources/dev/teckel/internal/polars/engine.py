"""Polars as the engine of `bridge.py`."""

import os
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import polars as pl
import polars_files
from bridge import Engine, Json
from polars_calls import evaluate
from polars_types import by_position, described, dtype_of, with_names

BUDGET = "POLARS_OOC_MEMORY_BUDGET_MB"

T = TypeVar("T")


def _query(text: str, views: dict[str, pl.LazyFrame]) -> pl.LazyFrame:
    return pl.SQLContext(views, eager=False).execute(text)


def _user_query(text: str, views: list[Json], types: list[Json]) -> pl.LazyFrame:
    result = _query(text, {name: with_names(frame, columns) for name, columns, frame in views})
    return by_position(result, dict(zip(result.collect_schema(), enumerate(types), strict=True)))


class Polars:
    def __init__(self) -> None:
        self._tables: dict[str, pl.DataFrame] = {}

    def _run(self, statement: Json, use: Callable[[pl.LazyFrame], T]) -> T:
        """Polars 2.1 panics at the end of some streams that it has cut short, as an offset beyond a limit does."""
        try:
            return use(self._frame(statement, "auto"))
        except pl.exceptions.PanicException as panic:
            if "PortState::Done" not in str(panic):
                raise
        return use(self._frame(statement, "in-memory").collect(engine="in-memory").lazy())

    def _frame(self, statement: Json, engine: Literal["auto", "in-memory"]) -> pl.LazyFrame:
        files = {spec["name"]: spec for spec in statement["files"]}
        kept: list[pl.DataFrame] = []
        helpers: dict[str, Callable[..., Any]] = {
            "table": lambda name: polars_files.scan(files[name]) if name in files else self._tables[name].lazy(),
            "kept": lambda number: kept[number].lazy(),
            "sql": _user_query,
        }
        for tree in statement["body"]["kept"]:
            kept.append(evaluate(tree, helpers).collect(engine=engine))
        frame: pl.LazyFrame = evaluate(statement["body"]["result"], helpers)
        return frame

    def describe_file(self, path: str) -> list[Json]:
        return [[name, described(dtype)] for name, dtype in polars_files.scan_parquet(path).collect_schema().items()]

    def read_whole(self, path: str) -> None:
        polars_files.scan_parquet(path).sink_batches(lambda batch: None)

    def describe_query(self, query: Json) -> Json:
        views = {
            view: pl.LazyFrame(schema={name: dtype_of(wire) for name, wire in columns})
            for view, columns in query["views"]
        }
        try:
            schema = _query(query["text"], views).collect().schema
        except pl.exceptions.PolarsError as failure:
            return {"refusal": type(failure).__name__, "reason": str(failure)}
        return {"columns": [[name, described(dtype)] for name, dtype in schema.items()]}

    def store(self, table: str, statement: Json) -> None:
        self._tables[table] = self._run(statement, pl.LazyFrame.collect)

    def load(self, table: str, columns: list[list[str | None]]) -> None:
        self._tables[table] = pl.DataFrame(
            [pl.Series(f"c{at}", values, pl.String) for at, values in enumerate(columns)]
        )

    def drop(self, table: str) -> None:
        self._tables.pop(table, None)

    def fetch(self, statement: Json) -> list[list[Any]]:
        return [column.to_list() for column in self._run(statement, pl.LazyFrame.collect).get_columns()]

    def write(self, statement: Json, sink: Json) -> list[Json]:
        return self._run(statement, lambda frame: polars_files.write(frame, sink))


def start(threads: int, memory: int, scratch: str) -> Engine:
    """Polars takes its threads and its budget from the environment.

    It spills to its own folder, since it cannot move on from that of a warm child's first run.
    """
    os.environ.pop(BUDGET, None)
    if memory:
        os.environ[BUDGET] = str(max(1, memory >> 20))
    pl.Config.reload_env_vars()
    return Polars()
