package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Constants;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Gives the syntax of an expression its columns, types and casts. */
final class Binder implements Expr.Visitor<Scalar> {
  /** What the expression being bound stands inside. */
  enum Position {
    TOP,
    WINDOW,
    AGGREGATE
  }

  private final Computation computation;
  private final Position position;
  private final Map<String, Scalar> parameters;
  private final Optional<WindowSpec> stepWindow;

  Binder(Computation computation) {
    this(computation, Position.TOP, Map.of(), Optional.empty());
  }

  private Binder(
      Computation computation,
      Position position,
      Map<String, Scalar> parameters,
      Optional<WindowSpec> stepWindow) {
    this.computation = computation;
    this.position = position;
    this.parameters = parameters;
    this.stepWindow = stepWindow;
  }

  Binder over(WindowSpec window) {
    return new Binder(computation, position, parameters, Optional.of(window));
  }

  /** The binder for the operands of a measure, which no lambda's parameter reaches. */
  Binder inside(Position inner) {
    return new Binder(computation, inner, Map.of(), Optional.empty());
  }

  Binder with(List<String> names, List<Scalar> values) {
    Map<String, Scalar> all = new LinkedHashMap<>(parameters);
    for (int i = 0; i < names.size(); i++) {
      all.put(names.get(i), values.get(i));
    }
    return new Binder(computation, position, all, stepWindow);
  }

  Computation computation() {
    return computation;
  }

  Position position() {
    return position;
  }

  boolean isInLambda() {
    return !parameters.isEmpty();
  }

  Optional<WindowSpec> stepWindow() {
    return stepWindow;
  }

  private Lookup lookup() {
    return new Lookup(this);
  }

  Scalar bind(Expr node) {
    Optional<Scalar> computed = computation.query().flatMap(query -> query.computed(node));
    return computed.isPresent() ? computed.get() : node.accept(this);
  }

  Origin at(Expr node) {
    return computation.origin().at(node.span());
  }

  List<Column> columns(Expression expression, Projection projection) {
    Expr tree = expression.tree();
    if (tree instanceof Expr.Star star && expression.alias().isEmpty()) {
      return lookup().expand(star, projection);
    }
    if (tree instanceof Expr.Name name && expression.alias().isEmpty() && !lookup().isClock(name)) {
      ColumnPath found = lookup().find(name);
      if (found.fields().isEmpty()) {
        return List.of(computation.use(found.column(), name.span()));
      }
    }
    if (tree instanceof Expr.Call call
        && Catalogue.find(call, at(call)).kind() == Definition.Kind.GENERATOR) {
      Scalar row = new Call(this, call).bind();
      if (((StructType) row.type()).fields().size() > 1 && expression.alias().isEmpty()) {
        return projection.fields(row);
      }
      return List.of(projection.column(expression.name(), single(row, call)));
    }
    return List.of(projection.column(expression.name(), bind(tree)));
  }

  @Override
  public Scalar visitName(Expr.Name node) {
    List<String> names = List.copyOf(parameters.keySet());
    List<Integer> parameter = Names.matches(node.parts().get(0), names);
    if (!parameter.isEmpty()) {
      return Structs.members(
          Objects.requireNonNull(parameters.get(names.get(parameter.get(parameter.size() - 1)))),
          node.parts().subList(1, node.parts().size()),
          at(node));
    }
    if (lookup().isClock(node)) {
      return visitCall(
          Expr.Call.of(node.parts().get(0).toLowerCase(Locale.ROOT), List.of(), node.span()));
    }
    if (computation.query().isPresent()) {
      QueryContext query = computation.query().get();
      return query.aliased(node).map(inside(position)::bind).orElseGet(() -> query.valueOf(node));
    }
    ColumnPath found = lookup().find(node);
    if (position != Position.AGGREGATE) {
      computation.use(found.column(), node.span());
    }
    return Structs.members(found.column().symbol(), found.fields(), at(node));
  }

  @Override
  public Scalar visitLiteral(Expr.Literal node) {
    return Constants.of(node);
  }

  @Override
  public Scalar visitStar(Expr.Star node) {
    throw Problems.mistyped(
        at(node),
        "has `*` where one value is needed",
        "`*` stands alone in a select list, without an alias, or in a call such as count(*) or struct(*)");
  }

  @Override
  public Scalar visitUnary(Expr.Unary node) {
    return Operators.unary(node.operator(), bind(node.operand()), at(node));
  }

  @Override
  public Scalar visitBinary(Expr.Binary node) {
    return Operators.binary(node.operator(), bind(node.left()), bind(node.right()), at(node));
  }

  @Override
  public Scalar visitLogical(Expr.Logical node) {
    return Operators.logical(
        node.operator() == Expr.Logical.Operator.AND ? Op.AND : Op.OR,
        node.operands().stream().map(this::truth).toList());
  }

  private Scalar truth(Expr operand) {
    return Coercion.truth(bind(operand), at(operand));
  }

  /** A condition, with the parts that {@code AND} joins apart. */
  List<Scalar> conjuncts(Expr node) {
    List<Expr> parts = Exprs.conjuncts(node);
    return parts.size() > 1 ? parts.stream().map(this::truth).toList() : List.of(condition(node));
  }

  Scalar condition(Expr node) {
    return Coercion.condition(bind(node), at(node));
  }

  @Override
  public Scalar visitIsNull(Expr.IsNull node) {
    return negated(isNull(bind(node.operand())), node.negated());
  }

  @Override
  public Scalar visitIn(Expr.In node) {
    return negated(
        Comparisons.in(
            bind(node.operand()), node.values().stream().map(this::bind).toList(), at(node)),
        node.negated());
  }

  @Override
  public Scalar visitBetween(Expr.Between node) {
    return negated(
        let(
            bind(node.operand()),
            value ->
                and(
                    Comparisons.compare(Op.GREATER_OR_EQUAL, value, bind(node.low()), at(node)),
                    Comparisons.compare(Op.LESS_OR_EQUAL, value, bind(node.high()), at(node)))),
        node.negated());
  }

  @Override
  public Scalar visitMatch(Expr.Match node) {
    Scalar string = Coercion.string(bind(node.operand()), at(node.operand()));
    Scalar pattern = Coercion.string(bind(node.pattern()), at(node.pattern()));
    Scalar matched =
        switch (node.operator()) {
          case LIKE -> Regexes.like(string, pattern, at(node));
          case ILIKE ->
              Regexes.like(
                  op(Op.LOWER, STRING, string),
                  ScalarFacts.textConstant(pattern)
                      .map(constant -> text(constant.toLowerCase(Locale.ROOT)))
                      .orElse(op(Op.LOWER, STRING, pattern)),
                  at(node));
          case RLIKE ->
              Regexes.apply(
                  pattern,
                  checked -> op(Op.REGEX_TEST, BOOLEAN, string, checked),
                  at(node.pattern()));
        };
    return negated(matched, node.negated());
  }

  private static Scalar negated(Scalar condition, boolean negate) {
    return negate ? not(condition) : condition;
  }

  @Override
  public Scalar visitCase(Expr.Case node) {
    if (node.operand().isEmpty()) {
      return choose(node, this::condition);
    }
    return let(
        bind(node.operand().get()),
        value ->
            choose(
                node,
                candidate -> Comparisons.compare(Op.EQUAL, value, bind(candidate), at(candidate))));
  }

  private Scalar choose(Expr.Case node, Function<Expr, Scalar> test) {
    List<Scalar> conditions =
        node.branches().stream().map(branch -> test.apply(branch.condition())).toList();
    List<Scalar> given =
        new ArrayList<>(node.branches().stream().map(branch -> bind(branch.value())).toList());
    given.add(node.otherwise().map(this::bind).orElse(nullOf(SimpleType.NULL)));
    List<Scalar> values = Coercion.unify(given, at(node));
    return new Scalar.Case(
        IntStream.range(0, conditions.size())
            .mapToObj(i -> new Scalar.When(conditions.get(i), values.get(i)))
            .toList(),
        values.get(conditions.size()));
  }

  @Override
  public Scalar visitCast(Expr.Cast node) {
    return node.lenient()
        ? Casts.tryCast(bind(node.operand()), node.type(), at(node))
        : Casts.cast(bind(node.operand()), node.type(), at(node));
  }

  @Override
  public Scalar visitCall(Expr.Call node) {
    Call call = new Call(this, node);
    return call.isGenerator() ? single(call.bind(), node) : call.bind();
  }

  private Scalar single(Scalar row, Expr.Call generator) {
    List<String> names = ((StructType) row.type()).names();
    if (names.size() > 1) {
      throw Problems.mistyped(
          at(generator),
          "needs one value from `"
              + generator.name()
              + "`, which gives the columns "
              + String.join(", ", names),
          "let it stand alone in a select list, without an alias, and rename its columns afterwards");
    }
    return field(row, 0);
  }

  @Override
  public Scalar visitField(Expr.Field node) {
    return Structs.member(bind(node.operand()), node.name(), at(node));
  }

  @Override
  public Scalar visitIndex(Expr.Index node) {
    Scalar operand = bind(node.operand());
    Scalar key = bind(node.index());
    Optional<String> field =
        ScalarFacts.textConstant(key).filter(name -> operand.type() instanceof StructType);
    return field
        .map(name -> Structs.member(operand, name, at(node)))
        .orElseGet(() -> Sequences.at(operand, key, at(node)));
  }

  @Override
  public Scalar visitSubquery(Expr.Subquery node) {
    throw Problems.invalid(
        at(node),
        ErrorCode.UNSUPPORTED,
        "has a subquery where none can stand",
        "compute it in the select list or `WHERE` of a query below");
  }

  @Override
  public Scalar visitLambda(Expr.Lambda node) {
    throw Problems.mistyped(
        at(node),
        "has a lambda where a value is needed",
        "a lambda is an argument of a function such as transform or filter");
  }
}
