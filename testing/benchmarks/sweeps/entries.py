"""Reads entries.txt, whose head describes it, and makes a pipeline and a query of each line."""

import json
import re
from dataclasses import dataclass

from . import HERE

TABLES = ("t", "old", "new")
FIELD = re.compile(r"(duckdb|datafusion|polars|why): (.*)")


def over_rows(total: str) -> tuple[str, str]:
    return (
        f"{{name: rows, select: {{from: t, columns: [<>]}}}}, "
        f"{{name: result, select: {{from: rows, columns: ['{total}(r) as r']}}}}",
        f"SELECT {total}(r) AS r FROM (SELECT <> AS r FROM t) u",
    )


# The steps and the query around an expression, which goes in the place of `<>`.
FRAMES = {
    "scalars": over_rows("count"),
    "windows": over_rows("max"),
    "aggregates": ("{name: result, group: {from: t, by: [g], agg: [<>]}}", "SELECT g, <> AS r FROM t GROUP BY g"),
}


@dataclass(frozen=True)
class Entry:
    kind: str
    name: str
    teckel: str
    fields: dict[str, str]

    def steps(self) -> str:
        if self.kind in FRAMES:
            return FRAMES[self.kind][0].replace("<>", json.dumps(f"{self.teckel} as r"))
        return self.teckel if self.teckel.startswith("{") else f"{{name: result, {self.teckel}}}"

    def queries(self, engine: str) -> list[str]:
        """The spellings to try on an engine, of which the first that it takes counts."""
        spellings = [self.fields[name] for name in (engine, "duckdb") if name in self.fields]
        if spellings[:1] == ["none"]:
            return []
        if self.kind in FRAMES:
            return [FRAMES[self.kind][1].replace("<>", text) for text in [*spellings, self.teckel]]
        return spellings


def read() -> list[Entry]:
    entries = []
    kind = ""
    for line in (HERE / "entries.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            name, teckel, *rest = line.split(" ; ")
            fields = [FIELD.fullmatch(field) for field in rest]
            if not all(fields):
                raise ValueError(f"the entry {name} has a field without a known label")
            entries.append(Entry(kind, name, teckel, {field[1]: field[2] for field in fields if field}))
    return entries
