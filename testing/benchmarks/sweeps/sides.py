"""The CPU time of one job on one thread: through Teckel in a running JVM, or on an engine in this process."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from . import HERE
from .entries import TABLES


class Refused(Exception):
    """A side could not run a job."""


class Teckel:
    def __init__(self, home: Path, engine: str, scratch: Path) -> None:
        self.scratch = scratch
        jars = [home / "lib" / "*", *([] if engine == "duckdb" else [home / "backends" / engine / "*"])]
        java = ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dslf4j.internal.verbosity=ERROR"]
        self.process = subprocess.Popen(
            [*java, "-cp", os.pathsep.join(map(str, jars)), str(HERE / "Runner.java"), engine],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def clock(self) -> float:
        """Linux's clock of the JVM's CPU time, and that of the children that have ended."""
        children = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[13:15]
        return time.clock_gettime(~self.process.pid << 3 | 2) + sum(map(int, children)) / os.sysconf("SC_CLK_TCK")

    def seconds(self, steps: str, data: Path) -> float:
        inputs = [
            {"name": table, "format": "parquet", "path": str(data / f"{table}.parquet")}
            for table in TABLES
            if re.search(rf"\b{table}\b", steps)
        ]
        output = {"name": "result", "format": "parquet", "path": str(self.scratch / "a.parquet"), "mode": "overwrite"}
        pipeline = self.scratch / "pipeline.yaml"
        pipeline.write_text(
            f'version: "3.0"\ninput: {json.dumps(inputs)}\ntransformation: [{steps}]\noutput: [{json.dumps(output)}]\n',
            encoding="utf-8",
        )
        assert self.process.stdin and self.process.stdout
        before = self.clock()
        print(pipeline, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if answer != "\n":
            raise Refused(answer.strip() or "the JVM ended")
        return self.clock() - before

    def close(self) -> None:
        self.process.communicate()


def on_duckdb(files: dict[str, str], out: str) -> Callable[[str], object]:
    import duckdb

    db = duckdb.connect(config={"threads": 1})
    db.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
    for table, file in files.items():
        db.read_parquet(file).create_view(table)
    return lambda query: db.execute(f"COPY ({query}) TO '{out}'")


def on_datafusion(files: dict[str, str], out: str) -> Callable[[str], object]:
    import datafusion

    # With statistics, it would count the values of a cast without casting them.
    config = datafusion.SessionConfig({"datafusion.execution.collect_statistics": "false"})
    context = datafusion.SessionContext(config.with_target_partitions(1))
    for table, file in files.items():
        context.register_parquet(table, file)
    return lambda query: context.sql(query).write_parquet(out, compression="snappy")


def on_polars(files: dict[str, str], out: str) -> Callable[[str], object]:
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars

    context = polars.SQLContext({table: polars.scan_parquet(file) for table, file in files.items()})
    return lambda query: context.execute(query).sink_parquet(out, compression="snappy")


ENGINES = {"duckdb": on_duckdb, "datafusion": on_datafusion, "polars": on_polars}


class Native:
    def __init__(self, engine: str, data: Path, scratch: Path) -> None:
        self.data = data
        files = {table: str(data / f"{table}.parquet") for table in TABLES}
        self.run = ENGINES[engine](files, str(scratch / "b.parquet"))

    def seconds(self, queries: list[str]) -> float:
        """The time of the first query that the engine takes."""
        reasons = []
        for query in queries:
            before = time.process_time()
            try:
                self.run(query)
                return time.process_time() - before
            except Exception as refusal:  # The engines' errors have no other class in common.
                reasons.append(str(refusal).partition("\n")[0])
        raise Refused(reasons[0] if reasons else "it has none")
