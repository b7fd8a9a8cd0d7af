"""The control flow that Polars' expressions lack, as functions of whole columns.

Each takes the columns by which it chooses rows, the names under which it supplies columns of its own, the
names of the further columns that it passes on, and a body that makes one column of those.
"""

import operator
from collections.abc import Callable, Sequence

import bridge
import polars as pl

Body = Callable[[pl.LazyFrame], pl.LazyFrame]
Control = Callable[[Sequence[pl.Series], Sequence[str], pl.DataFrame, Body, pl.DataType], pl.Series]

# How many rows of window frames are listed at a time.
LISTED_ROWS = 1 << 21


def _run(body: Body, rows: pl.DataFrame) -> pl.Series:
    return body(rows.lazy()).collect(engine="in-memory").to_series()


def _nulls(count: int, dtype: pl.DataType) -> pl.Series:
    return pl.Series(dtype=dtype).clear(count)


def _spread(values: pl.Series, mask: pl.Series) -> pl.Series:
    """Puts the values where the mask is true, and NULL elsewhere."""
    places = mask.to_frame("mask").select(pl.when("mask").then(pl.col("mask").cum_sum() - 1))
    return values.gather(places.to_series())


def where(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """The body for the rows in which a mask is true, and NULL for the others."""
    mask = operands[0].fill_null(False)
    if not mask.any():
        return _nulls(len(mask), dtype)
    return _run(body, rows) if mask.all() else _spread(_run(body, rows.filter(mask)), mask)


def _per_element(lists: pl.Series, names: Sequence[str], rows: pl.DataFrame, body: Body) -> pl.DataFrame:
    element, position = names
    elements = (
        rows.with_columns(lists.alias(element))
        .with_columns(pl.int_ranges(1, pl.col(element).list.len() + 1).alias(position))
        .explode(element, position, empty_as_null=False, keep_nulls=False)
    )
    return elements.select("row", element=element, result=_run(body, elements))


def _gathered(values: pl.DataFrame, lists: pl.Series, rows: pl.DataFrame, dtype: pl.DataType) -> pl.Series:
    """Makes lists again of the column `result`."""
    groups = values.set_sorted("row").group_by("row", maintain_order=True).agg("result")
    if len(groups) == len(lists):
        return groups["result"]
    found = _spread(groups["result"], rows["row"].is_in(groups["row"].implode()))
    return pl.select(pl.when(lists.is_not_null()).then(pl.coalesce(found, pl.lit([], dtype)))).to_series()


def each(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """The body for each element of a list, and its position from 1."""
    return _gathered(_per_element(operands[0], names, rows, body), operands[0], rows, dtype)


def keep(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """The elements of a list for which the body is true."""
    kept = _per_element(operands[0], names, rows, body).filter("result").select("row", result="element")
    return _gathered(kept, operands[0], rows, dtype)


def fold(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """The body of the result so far and each element of a list in turn."""
    result, element = names
    going = rows.with_columns(operands[0].alias("list"), operands[1].alias(result))
    ended: list[pl.DataFrame] = []
    while len(going):
        has_more = pl.col("list").list.len().fill_null(0) > len(ended)
        index = len(ended)
        ended.append(going.filter(~has_more).select("row", result))
        going = going.filter(has_more).with_columns(pl.col("list").list.get(index).alias(element))
        going = going.with_columns(_run(body, going).alias(result))
    return pl.concat(ended).sort("row")[result]


def merge(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """An associative body, to which NULL is neutral, of the values between two positions, in logarithmic time."""

    def combined(first: pl.Series, second: pl.Series) -> pl.Series:
        return _run(body, pl.DataFrame([first.alias(names[0]), second.alias(names[1])]))

    start, end, runs = operands
    left = end - start + 1
    result = _nulls(len(runs), dtype)
    width = 1
    while (left > 0).any():
        taken = left % (2 * width)
        result = combined(result, runs.gather(pl.select(pl.when(taken > 0).then(start)).to_series()))
        start, left = start + taken, left - taken
        runs = combined(runs, runs.shift(-width))
        width *= 2
    return result


def frames(
    operands: Sequence[pl.Series], names: Sequence[str], rows: pl.DataFrame, body: Body, dtype: pl.DataType
) -> pl.Series:
    """The body of the rows between two positions, which it gets with the range's number and a mark of presence."""
    number, present = names
    ranges = pl.DataFrame({"start": operands[0], "end": operands[1] + 1}).with_row_index(number)
    share = (pl.col("end") - pl.col("start")).fill_null(1).cum_sum() // LISTED_ROWS
    results = []
    for some in ranges.with_columns(share=share).partition_by("share"):
        listed = some.select(number, at=pl.int_ranges("start", "end")).explode("at")
        members = rows.select(pl.all().gather(listed["at"]))
        members = members.with_columns(listed[number], listed["at"].is_not_null().alias(present))
        results.append(_run(body, members))
    return pl.concat(results)


def lifted(control: Control, *, streams: bool = True) -> Callable[..., pl.Expr]:
    """Makes an expression of one of the functions above. Its rows have their number as `row`."""

    def expression(
        columns: list[pl.Expr], supplied: list[str], passed: list[str], body: Body, dtype: pl.DataType
    ) -> pl.Expr:
        def compute(batch: Sequence[pl.Series]) -> pl.Series:
            count = len(batch[0])
            if not count:
                return _nulls(0, dtype)
            own = len(batch) - len(passed)
            rows = {"row": pl.int_range(count, eager=True), **dict(zip(passed, batch[own:], strict=True))}
            return control(batch[:own], supplied, pl.DataFrame(rows), body, dtype)

        return pl.map_batches(columns, compute, dtype, is_elementwise=streams)

    return expression


def gather(values: pl.Expr, positions: pl.Expr) -> pl.Expr:
    """Polars 2.1 panics if the reader of its own `gather` stops early, as a limit or a join with no rows does."""
    return pl.map_batches([values, positions], lambda whole: whole[0].gather(whole[1]), pl.dtype_of(values))


def nth_true(mask: pl.Expr, numbers: pl.Expr) -> pl.Expr:
    """The positions at which a mask is true, by their numbers from 0, or NULL if there are fewer."""

    def compute(whole: Sequence[pl.Series]) -> pl.Series:
        return whole[0].arg_true().cast(pl.Int64).gather(whole[1], null_on_oob=True)

    return pl.map_batches([mask, numbers], compute, pl.Int64)


def fail(messages: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    """Raises the message of the first row, if there is one."""

    def compute(batch: pl.Series) -> pl.Series:
        return bridge.fail(batch[0]) if len(batch) else _nulls(0, dtype)

    return messages.map_batches(compute, dtype, is_elementwise=True)


def host(function: str, columns: list[pl.Expr], dtype: pl.DataType) -> pl.Expr:
    """A function of strings that Java computes."""

    def compute(batch: Sequence[pl.Series]) -> pl.Series:
        if not len(batch[0]):
            return _nulls(0, dtype)
        return pl.Series(bridge.call_host(function, [column.to_list() for column in batch]), dtype=dtype)

    return pl.map_batches(columns, compute, dtype, is_elementwise=True)


def in_c(name: str, values: pl.Expr) -> pl.Expr:
    """As `bridge.in_c`."""

    def compute(batch: pl.Series) -> pl.Series:
        return pl.Series(bridge.in_c(name, batch.to_list()), dtype=pl.Float64)

    return values.map_batches(compute, pl.Float64, is_elementwise=True)


def power(base: pl.Expr, exponent: pl.Expr) -> pl.Expr:
    """Polars 2.2 takes short cuts, which round differently, where there is one exponent. So it gets one row more."""

    def compute(batch: Sequence[pl.Series]) -> pl.Series:
        bases, exponents = (column.extend_constant(None, 1) for column in batch)
        return bases.pow(exponents).head(len(batch[0]))

    return pl.map_batches([base, exponent], compute, pl.Float64, is_elementwise=True)


def hashed(columns: list[pl.Expr]) -> pl.Expr:
    """As `bridge.hashed`, of longs."""

    def compute(batch: Sequence[pl.Series]) -> pl.Series:
        bits: pl.Series = bridge.hashed(
            (column.reinterpret(signed=False) for column in batch),
            xor=operator.xor,
            high=lambda value: value // (1 << 32),
            times=lambda value, factor: value * pl.Series([factor], dtype=pl.UInt64),
            fill=lambda value, otherwise: value.fill_null(pl.lit(otherwise, pl.UInt64)),
        )
        return bits

    return pl.map_batches(columns, compute, pl.UInt64, is_elementwise=True)
