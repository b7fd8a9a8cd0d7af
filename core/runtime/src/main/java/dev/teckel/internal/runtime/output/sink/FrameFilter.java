package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.execution.ConditionBinder;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The condition of an option, such as {@code replaceWhere}, on a frame. */
final class FrameFilter<F> implements RowFilter {
  private final NamedFrame<F> rows;
  private final Function<F, OutputRows> wrap;
  private final String option;
  private final ExprBuilder build;
  private final ConditionBinder binder;
  private final Expr tree;
  private final ConditionBinder.Facts facts;

  FrameFilter(
      NamedFrame<F> rows,
      StructType schema,
      Instant now,
      String option,
      String text,
      Function<F, OutputRows> wrap) {
    this.rows = rows;
    this.wrap = wrap;
    this.option = option;
    Origin origin = rows.origin();
    build = new ExprBuilder(origin.span());
    binder = new ConditionBinder(schema, origin, now);
    try {
      PlacedText placed = PlacedText.at(text, origin.span());
      tree =
          ExpressionParser.parse(placed, Subject.ofAsset(rows.name()), Syntax.DEFAULT, false)
              .tree();
      facts = binder.check(tree);
    } catch (TeckelException wrong) {
      throw noting(wrong, "in the output's option `" + option + "`");
    }
    if (facts.isRandom()) {
      throw OutputProblems.invalid(
          origin,
          ErrorCode.FIELD,
          "has a random value in its option `" + option + "`",
          "compute it as a column first");
    }
  }

  static TeckelException noting(TeckelException failure, String note) {
    return new TeckelException(
        failure.kind(),
        failure.diagnostics().stream().map(problem -> problem.withNote(note)).toList(),
        failure);
  }

  @Override
  public List<String> columns() {
    return facts.columns();
  }

  @Override
  public Optional<Condition> exact() {
    return binder.exact(withConstants(tree));
  }

  /** The tree with each operand computed that reads no column, as {@code current_date() - 7}. */
  private Expr withConstants(Expr node) {
    if (node instanceof Expr.Logical all) {
      return new Expr.Logical(
          all.operator(), all.operands().stream().map(this::withConstants).toList(), all.span());
    }
    if (!ExprBuilder.contains(node, Expr.Name.class::isInstance)) {
      return constant(node);
    }
    if (node instanceof Expr.Unary not) {
      return new Expr.Unary(not.operator(), withConstants(not.operand()), not.span());
    }
    if (node instanceof Expr.Binary two) {
      return build.compare(withConstants(two.left()), two.operator(), withConstants(two.right()));
    }
    if (node instanceof Expr.In in) {
      List<Expr> values = in.values().stream().map(this::withConstants).toList();
      return new Expr.In(in.operand(), values, in.negated(), in.span());
    }
    return node instanceof Expr.Between range
        ? new Expr.Between(
            range.operand(),
            withConstants(range.low()),
            withConstants(range.high()),
            range.negated(),
            range.span())
        : node;
  }

  private Expr constant(Expr node) {
    DataType type = binder.typeIfComputed(node).orElse(null);
    if (type == null) {
      return node;
    }
    Map<String, Expr> oneRow = Map.of("rows", build.call("count", build.bool(true)));
    Object computed =
        rows.limit(0).select(oneRow).select(Map.of("value", node)).fetch(1).values().get(0).get(0);
    Expr written = build.cast(build.text(computed == null ? null : computed.toString()), type);
    return type.isNumeric() || type.isDateOrTimestamp() || computed instanceof String
        ? written
        : node;
  }

  @Override
  public OutputRows matching() {
    return wrap.apply(matched().frame());
  }

  NamedFrame<F> matched() {
    return rows.where(forEngine());
  }

  private Expr forEngine() {
    return tree instanceof Expr.Logical many && many.operands().size() > ListedKeys.FEW
        ? exact().flatMap(condition -> ListedKeys.of(condition, build)).orElse(tree)
        : tree;
  }

  @Override
  public OutputRows others() {
    return wrap.apply(outside(rows).frame());
  }

  private NamedFrame<F> outside(NamedFrame<F> all) {
    return all.where(build.not(build.isTrue(forEngine())));
  }

  @Override
  public OutputRows required() {
    // Shared, so that the rows that are checked are those that are written.
    NamedFrame<F> shared =
        new NamedFrame<>(
            rows.backend(), rows.origin(), rows.name(), rows.backend().share(rows.frame()));
    List<String> shown = columns();
    Map<String, Expr> values = new LinkedHashMap<>();
    shown.forEach(name -> values.put("value" + values.size(), build.column(name)));
    values.put("found", build.bool(true));
    for (List<@Nullable Object> row : outside(shared).select(values).fetch(1).values()) {
      throw outsideOf(rows.origin(), option, shown, row);
    }
    return wrap.apply(shared.frame());
  }

  /** The error for a row that has these values, and so does not meet an option's condition. */
  static TeckelException outsideOf(
      Origin origin, String option, List<String> columns, List<? extends @Nullable Object> row) {
    String example =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    "column `"
                        + columns.get(i)
                        + "` is "
                        + (row.get(i) == null
                            ? "NULL"
                            : InputProblems.excerpt(String.valueOf(row.get(i)))))
            .collect(Collectors.joining(" and "));
    return OutputProblems.failed(
        origin,
        ErrorCode.DATA,
        "has a row outside its `"
            + option
            + "`"
            + (example.isEmpty() ? "" : ", in which " + example),
        "keep only the rows that match, with a `where` step, or widen the condition");
  }
}
