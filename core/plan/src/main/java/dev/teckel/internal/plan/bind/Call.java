package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.plan.function.CallSite;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Binds one call: checks that it may stand where it does, and applies its clauses. */
final class Call implements CallSite {
  private final Binder caller;
  private final Computation computation;
  private final Expr.Call call;
  private final Origin at;
  private final Definition definition;
  private final Optional<WindowSpec> window;
  private final Binder operands;
  private final IdentityHashMap<Expr, Scalar> starred = new IdentityHashMap<>();

  Call(Binder caller, Expr.Call call) {
    this.caller = caller;
    this.computation = caller.computation();
    this.call = call;
    this.at = caller.at(call);
    this.definition = Catalogue.find(call, at);
    boolean reduces =
        definition.kind() == Definition.Kind.AGGREGATE
            || definition.kind() == Definition.Kind.WINDOW;
    this.window = reduces ? call.window().or(caller::stepWindow) : Optional.empty();
    this.operands =
        reduces
            ? caller.inside(window.isPresent() ? Binder.Position.WINDOW : Binder.Position.AGGREGATE)
            : caller;
  }

  boolean isGenerator() {
    return definition.kind() == Definition.Kind.GENERATOR;
  }

  Scalar bind() {
    switch (definition.kind()) {
      case SCALAR, GENERATOR ->
          require(
              !call.distinct()
                  && !call.ignoreNulls()
                  && call.filter().isEmpty()
                  && call.window().isEmpty()
                  && call.orderBy().isEmpty(),
              "with a clause that only an aggregate or window function takes",
              "remove DISTINCT, ORDER BY, IGNORE NULLS, FILTER or OVER");
      case WINDOW -> {
        require(
            window.isPresent(),
            "without a window",
            "add OVER (ORDER BY …), or use a `window` step");
        require(
            !call.distinct() && call.filter().isEmpty() && call.orderBy().isEmpty(),
            "with a clause that only an aggregate takes",
            "remove DISTINCT, FILTER or the ORDER BY inside the call");
      }
      case AGGREGATE -> {}
    }
    boolean takesStars = definition.kind() == Definition.Kind.SCALAR && definition.repeats();
    return Invocation.apply(definition, takesStars ? withoutStars() : call, this, at);
  }

  /** The call with a name for each column of a star. */
  private Expr.Call withoutStars() {
    List<Expr.Call.Argument> arguments = new ArrayList<>();
    for (Expr.Call.Argument argument : call.arguments()) {
      if (!(argument.value() instanceof Expr.Star star) || argument.name().isPresent()) {
        arguments.add(argument);
        continue;
      }
      for (Map.Entry<String, Scalar> column : new Lookup(operands).values(star)) {
        Expr name = new Expr.Name(List.of(column.getKey()), star.span());
        starred.put(name, column.getValue());
        arguments.add(new Expr.Call.Argument(Optional.empty(), name));
      }
    }
    return new Expr.Call(
        call.name(),
        arguments,
        false,
        List.of(),
        false,
        Optional.empty(),
        Optional.empty(),
        call.span());
  }

  private void require(boolean holds, String problem, String help) {
    if (!holds) {
      throw Problems.mistyped(at, "calls `" + call.name() + "` " + problem, help);
    }
  }

  @Override
  public Instant now() {
    return computation.now();
  }

  @Override
  public Scalar bind(Expr argument) {
    Scalar column = starred.get(argument);
    return column == null ? operands.bind(argument) : column;
  }

  @Override
  public Scalar bind(Expr.Lambda lambda, List<Scalar> values) {
    return operands.with(lambda.parameters(), values).bind(lambda.body());
  }

  @Override
  public List<Symbol> groupKeys() {
    return computation.keys().symbols();
  }

  @Override
  public Element unnest(Scalar array) {
    require(
        computation.allows(Computation.Feature.GENERATORS)
            && caller.position() == Binder.Position.TOP
            && !caller.isInLambda(),
        "where it cannot add rows",
        "call it in a `select` or `addColumns` step of its own");
    return computation.spread(array);
  }

  @Override
  public Scalar reduce(Measure plain, DataType type) {
    return reduce(plain, type, computation.input().order());
  }

  @Override
  public Scalar gather(Scalar value, boolean distinct) {
    return reduce(
        new Measure(Reducer.COLLECT, List.of(value), distinct, TRUE, List.of(), true),
        new ArrayType(value.type()),
        List.of());
  }

  private Scalar reduce(Measure plain, DataType type, List<SortKey> ties) {
    if (window.isPresent()) {
      require(
          computation.allows(Computation.Feature.WINDOWS)
              && caller.position() == Binder.Position.TOP
              && plain.reducer() != Reducer.GROUPING,
          "over a window where none can stand",
          computation.query().isPresent()
              ? "filter by it in `QUALIFY`, or compute it in a query below"
              : "compute it in an earlier `addColumns` or `window` step");
      return computation.window(
          WindowBinder.bind(
              withClauses(plain, computation::windowOperand, List.of()), window.get(), operands),
          type);
    }
    if (!computation.allows(Computation.Feature.AGGREGATES)
        || caller.position() == Binder.Position.AGGREGATE) {
      throw Problems.invalid(
          at,
          ErrorCode.NOT_AGGREGATED,
          "calls the aggregate `"
              + call.name()
              + "` "
              + (caller.position() == Binder.Position.AGGREGATE
                  ? "inside another"
                  : "where there is no group"),
          computation.query().isPresent()
              ? "filter by it in `HAVING`, or compute it in a query below"
              : "compute it in a `group` step first, or add OVER (…)");
    }
    return computation.aggregate(
        firstOfTies(withClauses(plain, computation::groupingOperand, ties)), type);
  }

  /** Of the rows with the least or greatest key, takes the first in the source's order. */
  private Measure firstOfTies(Measure measure) {
    List<SortKey> source = computation.input().order();
    if (source.isEmpty()
        || (measure.reducer() != Reducer.MIN_BY && measure.reducer() != Reducer.MAX_BY)) {
      return measure;
    }
    Symbol key = computation.groupingOperand(measure.arguments().get(1));
    List<SortKey> order =
        WindowBinder.withTiesBroken(
            List.of(new SortKey(key, measure.reducer() == Reducer.MAX_BY, false)), source);
    return new Measure(
        Reducer.FIRST,
        measure.arguments().subList(0, 1),
        false,
        and(measure.filter(), isNotNull(key)),
        order,
        false);
  }

  private Measure withClauses(Measure plain, Function<Scalar, Symbol> operand, List<SortKey> ties) {
    Reducer reducer = plain.reducer();
    boolean distinct = plain.distinct() || call.distinct();
    boolean ignoreNulls = plain.ignoreNulls() || call.ignoreNulls();
    require(
        !call.ignoreNulls()
            || (reducer.dependsOnOrder()
                && !plain.arguments().isEmpty()
                && reducer != Reducer.NTILE),
        "with IGNORE NULLS, which it does not take",
        "remove the clause; aggregates skip NULLs already");
    boolean picks = reducer == Reducer.FIRST || reducer == Reducer.LAST;
    require(
        !picks || window.isEmpty() || (call.filter().isEmpty() && !distinct),
        "with FILTER or DISTINCT over a window",
        "use CASE inside the call, with IGNORE NULLS");
    Scalar written = call.filter().map(operands::condition).orElse(TRUE);
    // An engine evaluates the arguments and the sort keys before it applies the filter.
    Function<Scalar, Symbol> filtered =
        value -> operand.apply(ScalarFacts.isPure(value) ? value : when(written, value));
    List<Scalar> arguments =
        plain.arguments().stream()
            .map(argument -> ScalarFacts.isPure(argument) ? argument : filtered.apply(argument))
            .toList();
    Scalar filter = written;
    if (reducer == Reducer.COLLECT || (ignoreNulls && picks && window.isEmpty())) {
      filter = and(filter, isNotNull(arguments.get(0)));
      ignoreNulls = false;
    }
    List<SortKey> order =
        call.orderBy().stream()
            .map(item -> WindowBinder.sortKey(item, operands, filtered))
            .toList();
    if (distinct && !order.isEmpty()) {
      require(
          order.size() == 1
              && ExpressionPrinter.print(call.orderBy().get(0).value())
                  .equals(ExpressionPrinter.print(call.arguments().get(0).value())),
          "with DISTINCT, ordered by another value",
          "order by the value itself");
      Symbol value = operand.apply(arguments.get(0));
      return new Measure(
          reducer,
          List.of(value),
          true,
          filter,
          List.of(new SortKey(value, order.get(0).descending(), false)),
          ignoreNulls);
    }
    if (reducer.dependsOnOrder() && !distinct) {
      order = Stream.concat(order.stream(), ties.stream()).toList();
    }
    return new Measure(reducer, arguments, distinct, filter, order, ignoreNulls);
  }
}
