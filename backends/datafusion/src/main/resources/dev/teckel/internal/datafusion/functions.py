"""The functions that the bridge adds to DataFusion. Each takes a batch at a time."""

from collections.abc import Callable

import bridge
import datafusion
import pyarrow as pa


def register(context: datafusion.SessionContext, arities: list[int]) -> None:
    """`teckel_fail` raises, and `teckel_string<n>` and `teckel_array<n>` call Java with n arguments."""
    context.register_udf(datafusion.udf(_fail, [pa.string()], pa.null(), "volatile", "teckel_fail"))
    for name, result in (("string", pa.string()), ("array", pa.list_(pa.string()))):
        for arity in arities:
            arguments = [pa.string()] * (arity + 1)
            context.register_udf(datafusion.udf(_host(result), arguments, result, "immutable", f"teckel_{name}{arity}"))


def _fail(messages: pa.Array) -> pa.Array:
    if len(messages):
        bridge.fail(messages[0].as_py())
    return pa.nulls(0)


def _host(result: pa.DataType) -> Callable[..., pa.Array]:
    def call(names: pa.Array, *columns: pa.Array) -> pa.Array:
        values = bridge.call_host(names[0].as_py(), [column.to_pylist() for column in columns]) if len(names) else []
        return pa.array(values, result)

    return call


def converted(value: datafusion.Expr, own: pa.DataType, other: pa.DataType, name: str) -> datafusion.Expr:
    """The same values under a type whose fields have other names."""
    if own == other:
        return value
    relabelled: datafusion.Expr = datafusion.udf(lambda values: values.view(other), [own], other, "immutable", name)(
        value
    )
    return relabelled
