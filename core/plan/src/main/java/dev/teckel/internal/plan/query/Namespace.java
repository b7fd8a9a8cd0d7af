package dev.teckel.internal.plan.query;

import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.ColumnPath;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The columns that the tables of a query offer.
 *
 * @param visible what a bare name or star finds
 * @param qualified what a table's name finds, which includes each side's own keys after {@code
 *     USING}
 */
record Namespace(Columns visible, Columns qualified) {
  static final Namespace EMPTY = of(new Columns(List.of(), ""));

  static Namespace of(Columns columns) {
    return new Namespace(columns, columns);
  }

  /** The columns of one table, which only its name qualifies. */
  static Namespace of(List<Column> columns, String table) {
    return of(
        new Columns(
            columns.stream()
                .map(
                    column ->
                        new Column(column.bare(), column.symbol(), List.of(), column.prefix()))
                .toList(),
            table));
  }

  Namespace beside(Namespace right) {
    return new Namespace(
        Columns.ofJoin(visible, right.visible), Columns.ofJoin(qualified, right.qualified));
  }

  Optional<ColumnPath> find(Expr.Name name, Origin origin) {
    List<String> parts = name.parts();
    Origin at = origin.at(name.span());
    if (parts.size() == 1) {
      return visible.find(parts.get(0), at).map(ColumnPath::of);
    }
    return qualified
        .find(table(parts.get(0)), parts.get(1), at)
        .map(column -> ColumnPath.after(2, parts, column))
        .or(
            () ->
                visible
                    .find(parts.get(0), at)
                    .filter(Namespace::hasMembers)
                    .map(column -> ColumnPath.after(1, parts, column)))
        .or(() -> visible.find(String.join(".", parts), at).map(ColumnPath::of));
  }

  private static boolean hasMembers(Column column) {
    return column.type() == VARIANT || TypeTrees.isNested(column.type());
  }

  List<Column> of(String table) {
    return qualified.of(table(table));
  }

  /** A table's name as it was declared. */
  private String table(String written) {
    List<String> known =
        Stream.concat(
                Stream.of(qualified.asset()),
                qualified.all().stream().flatMap(column -> column.qualifiers().stream()))
            .distinct()
            .toList();
    return Names.matches(written, known).stream().findFirst().map(known::get).orElse(written);
  }
}
