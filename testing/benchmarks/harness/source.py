"""What a file in source_jobs/ declares: a list `JOBS` of these."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

# The table that most jobs hold, as DuckDB's SQL.
ORDERS = """
SELECT n AS id, 'customer ' || hash(n) % 50000 AS customer, ['north', 'south', 'east', 'west'][1 + n % 4] AS region,
  (hash(n, 1) % 99991)::BIGINT / 100 AS amount, 1 + n % 17 AS pieces, DATE '2024-01-01' + (n % 700)::INT AS day,
  CASE WHEN n % 10 > 0 THEN md5(n::VARCHAR)[:12] || ' note' END AS note
FROM range({rows}) AS numbers(n)
"""


@dataclass(frozen=True)
class SourceJob:
    """One job, as a pipeline and as a script. Both run in a new folder, and write the same files to `out/`.

    `source` is given an empty folder and a number of rows. It makes the data or starts a server, and yields
    variables, which both contenders find in their environment.
    """

    name: str
    peer: str
    rows: int
    source: Callable[[Path, int], AbstractContextManager[Mapping[str, str]]]
    pipeline: str
    script: str
    # The variable that names a file to pipe into both.
    piped: str = ""
    # Turns what a contender left in `out/` into Parquet, CSV or JSON lines there, after it is timed.
    readable: Callable[[Path], None] = lambda out: None
