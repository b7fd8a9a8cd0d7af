package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.tools.survey.PipelineAnalysis;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.quality.Check;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One check of a suite or an assertion, as a reader of columns. */
public record CheckUse(CheckSet set, Check check) {
  /** The target, and the asset that the check refers to. */
  List<String> assets() {
    return check.rule() instanceof Rule.Referential reference
        ? List.of(set.target().name(), reference.asset().name())
        : List.of(set.target().name());
  }

  /** The columns that the check or its suite's filter names. */
  public List<ColumnRef> columns(PipelineAnalysis analysis) {
    Stream<String> names =
        Stream.concat(
            fields(check.rule()),
            Stream.concat(set.filter().stream(), CheckSet.condition(check.rule()).stream())
                .flatMap(CheckUse::names));
    List<ColumnRef> columns = new ArrayList<>(find(names, set.target().name(), analysis));
    if (check.rule() instanceof Rule.Referential reference) {
      columns.addAll(
          find(Stream.of(reference.referenceColumn().text()), reference.asset().name(), analysis));
    }
    return columns;
  }

  private static Stream<String> fields(Rule rule) {
    if (rule instanceof Rule.Schema schema) {
      return Stream.concat(schema.required().stream(), schema.types().keySet().stream());
    }
    List<String> names = new ArrayList<>();
    RecordTrees.walk(
        rule instanceof Rule.Referential reference ? reference.column() : rule,
        part -> !(part instanceof ColumnName column && names.add(column.text())));
    return names.stream();
  }

  private static Stream<String> names(Expression expression) {
    return Exprs.descendants(expression.tree(), Expr.Name.class).stream()
        .map(name -> String.join(".", name.parts()));
  }

  /** Any part of a dotted name may be the column, with a qualifier before it and fields after. */
  private static List<ColumnRef> find(
      Stream<String> names, String asset, PipelineAnalysis analysis) {
    List<String> columns =
        Optional.ofNullable(analysis.schemas().get(asset)).map(StructType::names).orElse(List.of());
    return names
        .flatMap(
            name -> {
              String bare = name.replace("`", "");
              return Stream.concat(Stream.of(name, bare), Stream.of(bare.split("\\.", -1)));
            })
        .flatMap(name -> Names.matches(name, columns).stream())
        .distinct()
        .map(i -> new ColumnRef(asset, columns.get(i)))
        .toList();
  }
}
