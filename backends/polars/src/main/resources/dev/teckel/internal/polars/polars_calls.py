"""Makes the calls of a tree that Java has built.

A tree is `{"on": root, "calls": [[name, arguments, keywords], ...]}`, and its arguments are trees, lists and
plain values. The root is `pl`, `teckel` for the helpers, or `batch`, which makes the tree a function of a frame.
"""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl
import polars_batches
from bridge import Json

HELPERS: dict[str, Callable[..., Any]] = {
    "real": float,
    "constant": lambda value: pl.lit(pl.select(value).to_series()).first(),
    "empty_struct": lambda: pl.lit({}, pl.Struct({})),
    "fail": polars_batches.fail,
    "host": polars_batches.host,
    "in_c": polars_batches.in_c,
    "power": polars_batches.power,
    "gather": polars_batches.gather,
    "nth_true": polars_batches.nth_true,
    "hashed": polars_batches.hashed,
    "where": polars_batches.lifted(polars_batches.where),
    "each": polars_batches.lifted(polars_batches.each),
    "keep": polars_batches.lifted(polars_batches.keep),
    "fold": polars_batches.lifted(polars_batches.fold),
    "merge": polars_batches.lifted(polars_batches.merge, streams=False),
    "frames": polars_batches.lifted(polars_batches.frames, streams=False),
}


def _public(owner: Any, path: str) -> Any:
    for name in path.split("."):
        home = pl.__name__ if owner is pl else type(owner).__module__
        if name.startswith("_") or home.partition(".")[0] != pl.__name__:
            raise ValueError(f"{path} is not in the public API of Polars")
        owner = getattr(owner, name)
    return owner


def evaluate(tree: Json, tables: Mapping[str, Callable[..., Any]]) -> Any:
    """What a tree stands for, given the helpers that know this query's tables."""

    def follow(value: Any, calls: Json) -> Any:
        for name, arguments, keywords in calls:
            function = tables.get(name) or HELPERS[name] if value is HELPERS else _public(value, name)
            named = {keyword: evaluate(argument, tables) for keyword, argument in keywords.items()}
            value = function(*evaluate(arguments, tables), **named)
        return value

    match tree:
        case list():
            return [evaluate(item, tables) for item in tree]
        case {"on": "batch", "calls": calls}:
            return lambda frame: follow(frame, calls)
        case {"on": root, "calls": calls}:
            return follow({"pl": pl, "teckel": HELPERS}[root], calls)
    return tree
