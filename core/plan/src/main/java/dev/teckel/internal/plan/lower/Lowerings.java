package dev.teckel.internal.plan.lower;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Describe;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.CastColumns;
import dev.teckel.model.source.columns.Conditional;
import dev.teckel.model.source.columns.DropColumns;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.columns.RenameColumns;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.columns.SchemaEnforce;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.columns.Window;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.Except;
import dev.teckel.model.source.combine.Intersect;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Flatten;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.reshape.Unpivot;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The table of lowerings. */
public final class Lowerings {

  private static final Map<Class<?>, BiFunction<Source, Scope, Relation>> TABLE =
      Map.ofEntries(
          entry(Select.class, ColumnLowerings::select),
          entry(AddColumns.class, ColumnLowerings::add),
          entry(DropColumns.class, ColumnLowerings::drop),
          entry(RenameColumns.class, ColumnLowerings::rename),
          entry(Window.class, ColumnLowerings::window),
          entry(Conditional.class, ColumnLowerings::conditional),
          entry(CastColumns.class, SchemaLowerings::cast),
          entry(SchemaEnforce.class, SchemaLowerings::enforce),
          entry(FillNa.class, MissingValueLowerings::fill),
          entry(DropNa.class, MissingValueLowerings::drop),
          entry(Replace.class, MissingValueLowerings::replace),
          entry(Where.class, RowLowerings::where),
          entry(OrderBy.class, RowLowerings::orderBy),
          entry(Distinct.class, RowLowerings::distinct),
          entry(Limit.class, RowLowerings::limit),
          entry(Offset.class, RowLowerings::offset),
          entry(Tail.class, RowLowerings::tail),
          entry(Sample.class, SampleLowering::lower),
          entry(Group.class, GroupLowerings::group),
          entry(Rollup.class, GroupLowerings::rollup),
          entry(Cube.class, GroupLowerings::cube),
          entry(GroupingSets.class, GroupLowerings::groupingSets),
          entry(Describe.class, DescribeLowering::lower),
          entry(Join.class, Joins::lower),
          entry(AsOfJoin.class, AsOfJoinLowering::lower),
          entry(LateralJoin.class, LateralJoinLowering::lower),
          entry(Union.class, SetLowerings::union),
          entry(Intersect.class, SetLowerings::intersect),
          entry(Except.class, SetLowerings::except),
          entry(Scd2.class, Scd2Lowering::lower),
          entry(Merge.class, MergeLowering::lower),
          entry(Pivot.class, PivotLowerings::pivot),
          entry(Crosstab.class, PivotLowerings::crosstab),
          entry(Unpivot.class, UnpivotLowerings::unpivot),
          entry(Transpose.class, UnpivotLowerings::transpose),
          entry(Flatten.class, FlattenLowering::lower),
          entry(Parse.class, ParseLowering::lower),
          entry(Sql.class, ExecutionLowerings::sql),
          entry(Repartition.class, ExecutionLowerings::repartition),
          entry(Coalesce.class, ExecutionLowerings::coalesce),
          entry(Hint.class, ExecutionLowerings::hint));

  private Lowerings() {}

  /** The relation that a step gives, from the assets computed so far. */
  public static Relation lower(Source step, Map<String, Relation> assets, Planning planning) {
    Scope scope = new Scope(step.origin(), assets, planning);
    return of(step.getClass())
        .orElseThrow(
            () ->
                scope.invalid(
                    Span.NONE,
                    ErrorCode.UNSUPPORTED,
                    "is a `" + step.operation() + "` step, which a backend cannot apply",
                    "run it through the executor"))
        .apply(step, scope)
        .finish(step.origin());
  }

  static Optional<BiFunction<Source, Scope, Relation>> of(Class<?> type) {
    return Optional.ofNullable(TABLE.get(type));
  }

  private static <S extends Source> Map.Entry<Class<?>, BiFunction<Source, Scope, Relation>> entry(
      Class<S> type, BiFunction<S, Scope, Relation> lowering) {
    return Map.entry(type, (step, scope) -> lowering.apply(type.cast(step), scope));
  }
}
