package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Except;
import dev.teckel.model.source.combine.Intersect;
import dev.teckel.model.source.combine.Join;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import java.util.List;
import java.util.Optional;

/** The transformations that read several assets. */
final class CombineSteps {
  private CombineSteps() {}

  static Join join(Step step) {
    return new Join(
        step.origin(), step.asset("left"), step.fields().objects("right", CombineSteps::target));
  }

  private static Join.Target target(Fields fields) {
    AssetRef asset = fields.required("name").asset();
    JoinType type =
        fields.required("type").choice(List.of(JoinType.values()), ErrorCode.INVALID_CHOICE);
    Value on = fields.required("on");
    List<Expression> conditions = on.list(ExpressionValues::expression);
    if (type == JoinType.CROSS && !conditions.isEmpty()) {
      on.reject(
          ErrorCode.FIELD,
          "has a `cross` join with a condition; write `on: []`, or make it an `inner` join");
    }
    return new Join.Target(asset, type, conditions);
  }

  static Union union(Step step) {
    return new Union(
        step.origin(), sources(step), step.fields().flag("all", true), match(step.fields()));
  }

  static Intersect intersect(Step step) {
    return new Intersect(
        step.origin(), sources(step), step.fields().flag("all", false), match(step.fields()));
  }

  static Except except(Step step) {
    return new Except(
        step.origin(),
        step.asset("left"),
        step.asset("right"),
        step.fields().flag("all", false),
        match(step.fields()));
  }

  private static List<AssetRef> sources(Step step) {
    return step.fields().required("sources").atLeast(2, "two entries", Value::asset);
  }

  private static ColumnMatch match(Fields fields) {
    boolean byName = fields.flag("byName", false);
    Optional<Value> allowMissing =
        fields.optional("allowMissingColumns").filter(YamlConstants::flag);
    if (allowMissing.isEmpty()) {
      return byName ? ColumnMatch.BY_NAME : ColumnMatch.BY_POSITION;
    }
    if (!byName && fields.optional("byName").filter(Value::isBroken).isEmpty()) {
      fields.lacks(ErrorCode.FIELD, "needs `byName: true` for `allowMissingColumns`", "byName");
    }
    return ColumnMatch.BY_NAME_ALLOW_MISSING;
  }

  static Scd2 scd2(Step step) {
    return new Scd2(
        step.origin(),
        step.asset("current"),
        step.asset("incoming"),
        step.columns("keyColumns"),
        step.columns("trackColumns"),
        step.column("startDateColumn"),
        step.column("endDateColumn"),
        step.column("currentFlagColumn"),
        step.fields().extension("effectiveColumn").map(Value::column),
        step.fields().extension("closeMissing").map(YamlConstants::flag).orElse(false));
  }

  static Merge merge(Step step) {
    Fields fields = step.fields();
    List<Merge.Kind> changes = List.of(Merge.Kind.UPDATE, Merge.Kind.DELETE);
    return new Merge(
        step.origin(),
        step.asset("target"),
        step.asset("source"),
        fields.required("on").nonEmptyList(ExpressionValues::expression),
        actions(fields, "whenMatched", changes, true),
        actions(fields, "whenNotMatched", List.of(Merge.Kind.INSERT), true),
        actions(fields, "whenNotMatchedBySource", changes, false));
  }

  private static List<Merge.Action> actions(
      Fields merge, String clause, List<Merge.Kind> allowed, boolean hasSourceRow) {
    return merge.list(
        clause,
        item ->
            item.object(
                fields -> {
                  Value action = fields.required("action");
                  Merge.Kind kind =
                      action.choice(List.of(Merge.Kind.values()), ErrorCode.INVALID_CHOICE);
                  if (!allowed.contains(kind)) {
                    action.reject(
                        ErrorCode.FIELD, "cannot " + action.written() + " in `" + clause + "`");
                  }
                  Optional<Value> set = fields.optional("set");
                  Optional<Value> star = fields.optional("star").filter(YamlConstants::flag);
                  if (!action.isBroken()) {
                    checkAssignments(fields, kind, set, star);
                  }
                  if (!hasSourceRow) {
                    star.ifPresent(
                        value ->
                            value.reject(
                                ErrorCode.FIELD,
                                "has no source row for `star` in `" + clause + "`"));
                  }
                  return new Merge.Action(
                      action.span(),
                      kind,
                      fields.optional("condition").map(ExpressionValues::expression),
                      set.map(
                              columns ->
                                  columns.nonEmptyEntries(
                                      (column, value) ->
                                          new ColumnDefinition(
                                              column.column(), ExpressionValues.expression(value))))
                          .orElse(List.of()),
                      star.isPresent());
                }));
  }

  private static void checkAssignments(
      Fields fields, Merge.Kind kind, Optional<Value> set, Optional<Value> star) {
    if (kind == Merge.Kind.DELETE) {
      set.or(() -> star)
          .ifPresent(value -> value.reject(ErrorCode.FIELD, "cannot set columns in a `delete`"));
    } else if (set.isPresent()) {
      star.ifPresent(
          value ->
              value.reject(ErrorCode.FIELD, "has both `set` and `star`, and can take only one"));
    } else if (star.isEmpty() && fields.optional("star").filter(Value::isBroken).isEmpty()) {
      fields.lacks(
          ErrorCode.MISSING_FIELD, "needs `set` or `star: true` for this action", "set", "star");
    }
  }

  static AsOfJoin asOfJoin(Step step) {
    Fields fields = step.fields();
    return new AsOfJoin(
        step.origin(),
        step.asset("left"),
        step.asset("right"),
        step.column("leftAsOf"),
        step.column("rightAsOf"),
        fields.list("on", ExpressionValues::expression),
        type(fields, List.of(JoinType.LEFT, JoinType.INNER)),
        fields.choice("direction", AsOfJoin.Direction.BACKWARD),
        fields.optional("tolerance").map(ExpressionValues::expression),
        fields.flag("allowExactMatches", true));
  }

  static LateralJoin lateralJoin(Step step) {
    return new LateralJoin(
        step.origin(),
        step.asset("left"),
        step.asset("right"),
        type(step.fields(), List.of(JoinType.INNER, JoinType.LEFT, JoinType.CROSS)),
        step.fields().list("on", ExpressionValues::expression),
        List.of());
  }

  /** One of the given types, of which the first is the default. */
  private static JoinType type(Fields fields, List<JoinType> types) {
    return fields
        .optional("type")
        .map(value -> value.choice(types, ErrorCode.INVALID_CHOICE))
        .orElse(types.get(0));
  }
}
