package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.nullAs;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One call of a function. Its accessors bind an argument, and coerce it or refuse it. */
public final class Invocation {
  private final Expr.Call call;
  private final List<Optional<Expr.Call.Argument>> arguments;
  private final CallSite site;
  private final Origin origin;
  private final Map<Integer, Scalar> bound = new HashMap<>();

  private Invocation(Definition definition, Expr.Call call, CallSite site, Origin origin) {
    this.call = call;
    this.arguments = definition.arrange(call, origin);
    this.site = site;
    this.origin = origin;
  }

  private Invocation(Invocation outer, List<Scalar> values) {
    this.call = outer.call;
    this.arguments =
        Collections.nCopies(
            values.size(), Optional.of(new Expr.Call.Argument(Optional.empty(), outer.call)));
    this.site = outer.site;
    this.origin = outer.origin;
    for (Scalar value : values) {
      bound.put(bound.size(), value);
    }
  }

  public static Scalar apply(Definition definition, Expr.Call call, CallSite site, Origin origin) {
    return definition.body().apply(new Invocation(definition, call, site, origin));
  }

  /** What another function, which has the same parameters, gives for these arguments. */
  public Scalar delegate(String function) {
    return Catalogue.find(Expr.Call.of(function, List.of(), call.span()), origin)
        .body()
        .apply(this);
  }

  /** What another function gives for some values. Its errors name this call. */
  public Scalar invoke(String function, Scalar... values) {
    return new Invocation(this, List.of(values)).delegate(function);
  }

  public CallSite site() {
    return site;
  }

  public Origin at() {
    return origin;
  }

  public Origin at(int index) {
    return origin.at(syntax(index).span());
  }

  public int size() {
    return arguments.size();
  }

  public boolean has(int index) {
    return index < size() && arguments.get(index).isPresent();
  }

  public boolean isOrdered() {
    return !call.orderBy().isEmpty();
  }

  public boolean isDistinct() {
    return call.distinct();
  }

  public Expr syntax(int index) {
    return arguments.get(index).orElseThrow().value();
  }

  /** The name that an argument gives a field: its own, or its column's. */
  Optional<String> label(int index) {
    Expr value = syntax(index);
    return arguments
        .get(index)
        .orElseThrow()
        .name()
        .or(
            () ->
                value instanceof Expr.Name name
                    ? Optional.of(Exprs.last(name))
                    : value instanceof Expr.Field field
                        ? Optional.of(field.name())
                        : Optional.empty());
  }

  public Scalar value(int index) {
    return bound.computeIfAbsent(index, i -> site.bind(syntax(i)));
  }

  public List<Scalar> values() {
    return from(0, this::value);
  }

  /** The arguments from one on, each through an accessor. */
  public <T> List<T> from(int first, IntFunction<T> accessor) {
    return IntStream.range(first, size()).mapToObj(accessor).toList();
  }

  public Scalar string(int index) {
    return Coercion.string(value(index), at(index));
  }

  public Scalar string(int index, String otherwise) {
    return has(index) ? string(index) : text(otherwise);
  }

  public Scalar bytes(int index) {
    return value(index).type() == BINARY ? value(index) : op(Op.UTF8_ENCODE, BINARY, string(index));
  }

  public Scalar condition(int index) {
    return Coercion.condition(value(index), at(index));
  }

  public Scalar truth(int index) {
    return Coercion.truth(value(index), at(index));
  }

  public Scalar numeric(int index) {
    return Coercion.numeric(value(index), at(index));
  }

  public Scalar asDouble(int index) {
    return Arithmetic.asDouble(value(index), at(index));
  }

  public Scalar count(int index) {
    return Coercion.count(value(index), at(index));
  }

  public Scalar count(int index, long otherwise) {
    return has(index) ? count(index) : whole(otherwise);
  }

  public Scalar date(int index) {
    return Times.date(Coercion.moment(value(index), DATE, at(index)));
  }

  public Scalar moment(int index) {
    return Coercion.moment(value(index), TIMESTAMP, at(index));
  }

  public Scalar orderable(int index) {
    return Types.orderable(value(index), at(index));
  }

  public Scalar list(int index) {
    return typed(index, new ArrayType(SimpleType.NULL), "an array");
  }

  public Scalar map(int index) {
    return typed(index, new MapType(SimpleType.NULL, SimpleType.NULL), "a map");
  }

  Scalar structure(int index) {
    return typed(index, new StructType(List.of()), "a struct");
  }

  Scalar variant(int index) {
    if (value(index).type() != VARIANT && value(index).type() != SimpleType.NULL) {
      throw Coercion.expected("a variant from parse_json", value(index), at(index));
    }
    return retype(value(index), VARIANT);
  }

  private Scalar typed(int index, DataType like, String kind) {
    Scalar value = value(index);
    if (value.type() == SimpleType.NULL) {
      return nullAs(value, like);
    }
    if (!like.getClass().isInstance(value.type())) {
      throw Coercion.expected(kind, value, at(index));
    }
    return value;
  }

  public String constantText(int index) {
    return ScalarFacts.textConstant(value(index))
        .orElseThrow(() -> needs(index, "a string literal"));
  }

  public long constantCount(int index, long otherwise, long least) {
    long value =
        ScalarFacts.wholeConstant(count(index, otherwise))
            .orElseThrow(() -> needs(index, "a whole-number literal"));
    if (value < least || value > Integer.MAX_VALUE) {
      throw needs(index, "a number from " + least + " to " + Integer.MAX_VALUE);
    }
    return value;
  }

  public boolean flag(int index, boolean otherwise) {
    if (has(index) && !value(index).equals(TRUE) && !value(index).equals(FALSE)) {
      throw needs(index, "true or false");
    }
    return has(index) ? value(index).equals(TRUE) : otherwise;
  }

  /** Options that are written as {@code map('name', 'value')}, by their names in lower case. */
  Map<String, String> options(int index, List<String> known) {
    List<String> words =
        syntax(index) instanceof Expr.Call map
                && map.name().equals("map")
                && map.arguments().size() % 2 == 0
            ? map.arguments().stream()
                .map(word -> ScalarFacts.textConstant(site.bind(word.value())).orElse(""))
                .toList()
            : List.of("", "");
    Map<String, String> options = new HashMap<>();
    for (int i = 0; i < words.size(); i += 2) {
      if (Names.matches(words.get(i), known).isEmpty() || words.get(i + 1).isEmpty()) {
        throw needs(
            index, "a map(…) of string literals, with the keys " + String.join(" or ", known));
      }
      options.put(words.get(i).toLowerCase(Locale.ROOT), words.get(i + 1));
    }
    return options;
  }

  /** What a constant word selects, whatever its case. */
  public <T> T choice(int index, Map<String, T> choices) {
    T chosen = choices.get(constantText(index).strip().toLowerCase(Locale.ROOT));
    if (chosen == null) {
      throw needs(index, "one of " + String.join(", ", new TreeSet<>(choices.keySet())));
    }
    return chosen;
  }

  /** The body of a lambda over the values, of which it must take at least {@code least}. */
  public Scalar lambda(int index, int least, Scalar... values) {
    if (!(syntax(index) instanceof Expr.Lambda lambda)
        || lambda.parameters().size() < least
        || lambda.parameters().size() > values.length) {
      throw needs(
          index,
          least == 1 ? "a lambda such as `x -> x + 1`" : "a lambda such as `(a, b) -> a + b`");
    }
    return letAll(
        List.of(values).subList(0, lambda.parameters().size()), named -> site.bind(lambda, named));
  }

  public Scalar reduce(Reducer reducer, DataType type, Scalar... operands) {
    return site.reduce(Measure.of(reducer, operands), type);
  }

  public TeckelException needs(int index, String what) {
    return Problems.mistyped(
        at(index),
        "gives `" + call.name() + "` an argument that it cannot use",
        "argument " + (index + 1) + " must be " + what);
  }

  /** A run-time failure of this call over one value. */
  public Failure rejects(String reason, String help) {
    return new Failure(
        origin, ErrorCode.TYPE, "gives `" + call.name() + "` the value", reason, help);
  }
}
