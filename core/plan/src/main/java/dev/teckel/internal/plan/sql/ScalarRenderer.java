package dev.teckel.internal.plan.sql;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.model.type.SimpleType.SHORT;

import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Renders the expressions of one statement, and names its symbols. */
final class ScalarRenderer implements Scalar.Visitor<String> {
  /**
   * A value whose SQL is at most this long is written out at each use, which keeps it in the
   * engine's sight.
   */
  private static final int SHORT = 128;

  private final Dialect dialect;
  private final Map<Symbol, String> names = new HashMap<>();
  private final List<Failure> failures = new ArrayList<>();
  private int symbolCount;
  private boolean inPlace;
  private boolean repeatsAll;

  ScalarRenderer(Dialect dialect) {
    this.dialect = dialect;
  }

  List<Failure> failures() {
    return failures;
  }

  String render(Scalar scalar) {
    return scalar.accept(this);
  }

  List<String> render(List<? extends Scalar> scalars) {
    return scalars.stream().map(this::render).toList();
  }

  /** Renders an expression of a projection or filter. */
  String renderInPlace(Scalar scalar) {
    inPlace = true;
    String sql = render(scalar);
    inPlace = false;
    return sql;
  }

  String renderInJoin(Scalar condition) {
    repeatsAll = !dialect.hasLetInJoins();
    String sql = render(condition);
    repeatsAll = false;
    return sql;
  }

  String orderBy(List<SortKey> keys) {
    return keys.stream()
        .map(
            key ->
                dialect.sortKey(render(key.symbol()), key.symbol().type())
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
        .collect(Collectors.joining(", ", "ORDER BY ", ""));
  }

  private String newName(String prefix) {
    return prefix + ++symbolCount;
  }

  @Override
  public String visitSymbol(Symbol symbol) {
    return names.computeIfAbsent(symbol, unused -> newName("s"));
  }

  @Override
  public String visitConstant(Scalar.Constant constant) {
    return dialect.constant(constant);
  }

  @Override
  public String visitCall(Scalar.Call call) {
    Dialect.Template template = dialect.template(call);
    int[] uses = template.uses(call.arguments().size());

    List<String> arguments = new ArrayList<>();
    List<UnaryOperator<String>> bindings = new ArrayList<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      Scalar argument = call.arguments().get(i);
      String sql =
          argument instanceof Scalar.Lambda lambda && call.op() != Op.REDUCE
              ? lambda(lambda, dialect::position)
              : render(argument);

      boolean apart =
          !(argument instanceof Scalar.Lambda)
              && (uses[i] > 1
                  ? !isRepeatable(argument, sql)
                  : template.needsPureArguments() && !ScalarFacts.isPure(argument));
      String variable = apart ? newName("v") : sql;
      if (apart) {
        bindings.add(body -> dialect.let(variable, sql, argument.type(), body, call.type()));
      }
      arguments.add(variable);
    }
    String sql =
        Dialect.Template.PLACE
            .matcher(template.pattern())
            .replaceAll(
                place -> Matcher.quoteReplacement(fill(place.group(1), arguments, template)));
    for (UnaryOperator<String> binding : bindings) {
      sql = binding.apply(sql);
    }
    return sql;
  }

  private static String fill(String place, List<String> arguments, Dialect.Template template) {
    if (place.equals("*")) {
      return String.join(", ", arguments);
    }
    return place.startsWith("#")
        ? template.verbatim().get(Integer.parseInt(place.substring(1)))
        : arguments.get(Integer.parseInt(place));
  }

  private boolean isRepeatable(Scalar value, String sql) {
    return repeatsAll
        || value.children().isEmpty()
        || (sql.length() <= SHORT && ScalarFacts.isPure(value) && !ScalarFacts.callsBuiltin(value));
  }

  @Override
  public String visitCase(Scalar.Case choice) {
    StringBuilder sql = new StringBuilder("CASE");
    for (Scalar.When branch : choice.branches()) {
      sql.append(" WHEN ")
          .append(render(branch.condition()))
          .append(" THEN ")
          .append(render(branch.value()));
    }
    return sql.append(
            isNull(choice.otherwise()).equals(TRUE) ? "" : " ELSE " + render(choice.otherwise()))
        .append(" END")
        .toString();
  }

  @Override
  public String visitLet(Scalar.Let let) {
    String value = render(let.value());
    boolean inline = isRepeatable(let.value(), value);
    String variable = inline ? value : newName("v");
    names.put(let.variable(), variable);
    String body = render(let.body());
    return inline ? body : dialect.let(variable, value, let.value().type(), body, let.type());
  }

  @Override
  public String visitLambda(Scalar.Lambda lambda) {
    return lambda(lambda, UnaryOperator.identity());
  }

  private String lambda(Scalar.Lambda lambda, UnaryOperator<String> second) {
    List<String> variables = new ArrayList<>();
    for (Symbol parameter : lambda.parameters()) {
      String variable = newName("v");
      names.put(parameter, variables.isEmpty() ? variable : second.apply(variable));
      variables.add(variable);
    }
    return dialect.lambda(variables, render(lambda.body()));
  }

  @Override
  public String visitFail(Scalar.Fail fail) {
    failures.add(fail.failure());
    Scalar message = RenderedQuery.message(failures.size() - 1, fail.shown());
    return inPlace
        ? dialect.raiseInPlace(render(message), fail.type())
        : dialect.raise(render(message), fail.type());
  }
}
