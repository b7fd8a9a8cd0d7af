package dev.teckel.backend;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks values up with a {@code CASE} expression, which keeps the order of the rows, as a join
 * would not. The expression is a binary search, so a row costs few comparisons however large the
 * table.
 */
final class CaseLookup {
  private static final int BRANCHES = 8;

  private record Entry(String key, @Nullable String value) {}

  private CaseLookup() {}

  static <F> F lookup(
      Backend<F> backend,
      Origin origin,
      F frame,
      ColumnName key,
      Rows table,
      boolean dropUnmatched) {
    // The frame takes the name that qualifies the key, since its asset's name is not known here.
    String name =
        key.text().contains(".")
            ? key.text().substring(0, key.text().indexOf('.'))
            : origin.asset();
    NamedFrame<F> rows = new NamedFrame<>(backend, origin, name, frame);
    ExprBuilder make = new ExprBuilder(key.span());
    Expr text = make.cast(rows.column(key, rows.schema()).value(), SimpleType.STRING);
    List<Entry> entries =
        table.values().stream()
            .map(row -> new Entry(String.valueOf(row.get(0)), Objects.toString(row.get(1), null)))
            .sorted(
                Comparator.comparing(entry -> entry.key().codePoints().toArray(), Arrays::compare))
            .toList();
    if (dropUnmatched) {
      rows =
          rows.where(
              make.either(
                  make.isNull(text),
                  make.in(text, entries.stream().map(entry -> make.text(entry.key())).toList())));
    }
    return rows.add(
            Map.of(
                table.schema().names().get(1),
                make.cast(search(entries, text, make), SimpleType.STRING)))
        .frame();
  }

  private static Expr search(List<Entry> entries, Expr key, ExprBuilder make) {
    if (entries.isEmpty()) {
      return make.text(null);
    }
    if (entries.size() <= BRANCHES) {
      List<Expr.Case.When> branches =
          entries.stream()
              .map(
                  entry ->
                      new Expr.Case.When(
                          make.equal(key, make.text(entry.key())), make.text(entry.value())))
              .toList();
      return new Expr.Case(Optional.empty(), branches, Optional.empty(), make.span());
    }
    int middle = entries.size() / 2;
    Expr before =
        make.compare(key, Expr.Binary.Operator.LESS, make.text(entries.get(middle).key()));
    return make.ifElse(
        before,
        search(entries.subList(0, middle), key, make),
        search(entries.subList(middle, entries.size()), key, make));
  }
}
