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
import dev.teckel.model.source.columns.Enrich;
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
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Flatten;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.reshape.Unpivot;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Sample;
import dev.teckel.model.source.rows.Split;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** The table of lowerings. */
public final class Lowerings {
  /** The steps that the executor expresses as others, so that they never reach a backend. */
  static final Set<Class<?>> EXPANDED =
      Set.of(Split.class, Assertion.class, Enrich.class, Custom.class);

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

  /** A switch, and not a map, so that a run loads only the lowerings that it uses. */
  static Optional<BiFunction<Source, Scope, Relation>> of(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Select" -> entry(Select.class, ColumnLowerings::select);
      case "AddColumns" -> entry(AddColumns.class, ColumnLowerings::add);
      case "DropColumns" -> entry(DropColumns.class, ColumnLowerings::drop);
      case "RenameColumns" -> entry(RenameColumns.class, ColumnLowerings::rename);
      case "Window" -> entry(Window.class, ColumnLowerings::window);
      case "Conditional" -> entry(Conditional.class, ColumnLowerings::conditional);
      case "CastColumns" -> entry(CastColumns.class, SchemaLowerings::cast);
      case "SchemaEnforce" -> entry(SchemaEnforce.class, SchemaLowerings::enforce);
      case "FillNa" -> entry(FillNa.class, MissingValueLowerings::fill);
      case "DropNa" -> entry(DropNa.class, MissingValueLowerings::drop);
      case "Replace" -> entry(Replace.class, MissingValueLowerings::replace);
      case "Where" -> entry(Where.class, RowLowerings::where);
      case "OrderBy" -> entry(OrderBy.class, RowLowerings::orderBy);
      case "Distinct" -> entry(Distinct.class, RowLowerings::distinct);
      case "Limit" -> entry(Limit.class, RowLowerings::limit);
      case "Offset" -> entry(Offset.class, RowLowerings::offset);
      case "Tail" -> entry(Tail.class, RowLowerings::tail);
      case "Sample" -> entry(Sample.class, SampleLowering::lower);
      case "Group" -> entry(Group.class, GroupLowerings::group);
      case "Rollup" -> entry(Rollup.class, GroupLowerings::rollup);
      case "Cube" -> entry(Cube.class, GroupLowerings::cube);
      case "GroupingSets" -> entry(GroupingSets.class, GroupLowerings::groupingSets);
      case "Describe" -> entry(Describe.class, DescribeLowering::lower);
      case "Join" -> entry(Join.class, Joins::lower);
      case "AsOfJoin" -> entry(AsOfJoin.class, AsOfJoinLowering::lower);
      case "LateralJoin" -> entry(LateralJoin.class, LateralJoinLowering::lower);
      case "Union" -> entry(Union.class, SetLowerings::union);
      case "Intersect" -> entry(Intersect.class, SetLowerings::intersect);
      case "Except" -> entry(Except.class, SetLowerings::except);
      case "Scd2" -> entry(Scd2.class, Scd2Lowering::lower);
      case "Merge" -> entry(Merge.class, MergeLowering::lower);
      case "Pivot" -> entry(Pivot.class, PivotLowerings::pivot);
      case "Crosstab" -> entry(Crosstab.class, PivotLowerings::crosstab);
      case "Unpivot" -> entry(Unpivot.class, UnpivotLowerings::unpivot);
      case "Transpose" -> entry(Transpose.class, UnpivotLowerings::transpose);
      case "Flatten" -> entry(Flatten.class, FlattenLowering::lower);
      case "Parse" -> entry(Parse.class, ParseLowering::lower);
      case "Sql" -> entry(Sql.class, ExecutionLowerings::sql);
      case "Repartition" -> entry(Repartition.class, ExecutionLowerings::repartition);
      case "Coalesce" -> entry(Coalesce.class, ExecutionLowerings::coalesce);
      case "Hint" -> entry(Hint.class, ExecutionLowerings::hint);
      default -> Optional.empty();
    };
  }

  private static <S extends Source> Optional<BiFunction<Source, Scope, Relation>> entry(
      Class<S> type, BiFunction<S, Scope, Relation> lowering) {
    return Optional.of((step, scope) -> lowering.apply(type.cast(step), scope));
  }
}
