package dev.teckel.internal.parser.macro;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.expr.FunctionSyntax;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the calls in one expression or query. Records are copied by their components, so that a
 * new kind of node cannot be forgotten here.
 */
final class MacroExpansion {
  /** The value of a parameter, and whether the body has had it. */
  private static final class Binding {
    private final Expr value;
    private final boolean argument;
    private boolean used;

    /** It is an argument, or else the name that a lambda's parameter goes by. */
    Binding(Expr value, boolean argument) {
      this.value = value;
      this.argument = argument;
    }
  }

  /** The body of one call. */
  private record Body(String function, Span call, Map<String, Binding> names, int nesting) {
    Span place(Span written) {
      return written.reachedBy(
          Optional.of(new Span.Use("in function `" + function + "`, called at", call)));
    }
  }

  private final Macros macros;
  private final Subject subject;
  private final Set<Expr> units = Collections.newSetFromMap(new IdentityHashMap<>());
  private Expr.@Nullable Call outermost;
  private int added;
  private int depth;

  /** Whether what is being copied has been expanded already. */
  private boolean verbatim;

  MacroExpansion(Macros macros, Subject subject) {
    this.macros = macros;
    this.subject = subject;
  }

  Record of(Record tree) {
    return (Record) Objects.requireNonNull(copy(tree, null));
  }

  private @Nullable Object copy(@Nullable Object value, @Nullable Body body) {
    if (value instanceof Expr node) {
      return expression(node, body);
    }
    if (value instanceof Span span) {
      return body == null ? span : body.place(span);
    }

    if (value instanceof Expression entry) {
      Expr tree = expression(entry.tree(), body);
      // A column is named as it is written, also where the function gives its argument back.
      boolean renamed = tree instanceof Expr.Name && !(entry.tree() instanceof Expr.Name);
      return new Expression(
          tree, renamed ? Optional.of(entry.name()) : entry.alias(), entry.text());
    }
    if (value instanceof SortItem item) {
      return RecordTrees.rebuilt(item, part -> part instanceof Expr key ? key(key, body) : part);
    }
    if (value instanceof QueryTree.Grouping grouping) {
      return new QueryTree.Grouping(
          grouping.sets().stream()
              .map(set -> set.stream().map(key -> key(key, body)).toList())
              .toList());
    }
    return value instanceof DataType
        ? value
        : RecordTrees.withParts(value, part -> copy(part, body));
  }

  /** A number that a function gives is a value, and not the position of a column. */
  private Expr key(Expr written, @Nullable Body body) {
    Expr key = expression(written, body);
    return key instanceof Expr.Literal literal
            && literal.value() instanceof Long
            && !(written instanceof Expr.Literal)
        ? new Expr.Cast(key, literal.type(), false, key.span())
        : key;
  }

  private Expr expression(Expr node, @Nullable Body body) {
    if (!verbatim && node instanceof Expr.Call call && macros.find(call).isPresent()) {
      return call(call, macros.find(call).orElseThrow(), body);
    }
    count();
    if (node instanceof Expr.Call call && MacroBody.startsWithUnit(call)) {
      units.add(call.arguments().get(0).value());
    }
    if (body != null && node instanceof Expr.Name name && !units.contains(name)) {
      return name(name, body);
    }
    if (++depth > Limits.EXPRESSION_DEPTH && outermost != null) {
      throw tooMuch("makes an expression more than " + Limits.EXPRESSION_DEPTH + " levels deep");
    }
    Expr copied;
    if (body != null && node instanceof Expr.Lambda lambda) {
      copied = lambda(lambda, body);
    } else {
      copied =
          (Expr)
              RecordTrees.rebuilt(
                  (Record) (body == null ? node : withNamedFields(node)), part -> copy(part, body));
    }
    depth--;
    return copied;
  }

  private void count() {
    if (outermost != null && ++added > Limits.EXPANDED_EXPRESSION) {
      throw tooMuch("expands to more than " + Limits.EXPANDED_EXPRESSION + " values and operators");
    }
    if (outermost != null && !macros.spend()) {
      throw tooMuch(
          "takes the pipeline's functions beyond "
              + Limits.EXPANDED_NODES
              + " values and operators in all");
    }
  }

  private Expr call(Expr.Call call, FunctionSyntax callee, @Nullable Body caller) {
    Expr.Call before = outermost;
    outermost = before == null ? call : before;
    count();
    int nesting = caller == null ? 1 : caller.nesting() + 1;
    if (nesting > Limits.REUSE_NESTING) {
      throw tooMuch("leads through more than " + Limits.REUSE_NESTING + " functions");
    }
    Body body =
        new Body(
            call.name(),
            caller == null ? call.span() : caller.place(call.span()),
            new LinkedHashMap<>(),
            nesting);
    List<Expr> arguments = MacroCall.arguments(call, callee, subject);
    for (int i = 0; i < arguments.size(); i++) {
      FunctionSyntax.Parameter parameter = callee.parameters().get(i);
      Expr value = expression(arguments.get(i), caller);
      body.names()
          .put(
              parameter.name(),
              new Binding(
                  parameter
                      .type()
                      .<Expr>map(
                          type -> new Expr.Cast(value, type, false, body.place(parameter.span())))
                      .orElse(value),
                  true));
    }
    Expr expanded = expression(callee.body(), body);
    outermost = before;
    return expanded;
  }

  private Expr name(Expr.Name name, Body body) {
    Span place = body.place(name.span());
    List<String> known = List.copyOf(body.names().keySet());
    List<Integer> matches = Names.matches(name.parts().get(0), known);
    if (matches.isEmpty()) {
      return Exprs.isClock(name)
          ? Expr.Call.of(name.parts().get(0).toLowerCase(Locale.ROOT), List.of(), place)
          : new Expr.Name(name.parts(), place);
    }
    String parameter = known.get(matches.get(matches.size() - 1));
    Binding binding = Objects.requireNonNull(body.names().get(parameter));
    if (binding.used && macros.isUnrepeatable(binding.value)) {
      throw TeckelException.invalid(
          subject
              .error(
                  ErrorCode.UNSUPPORTED,
                  "gives `"
                      + body.function()
                      + "` a random value or a generator for `"
                      + parameter
                      + "`, which would be computed twice",
                  place)
              .withHelp("compute it in an earlier step, and pass that column"));
    }
    binding.used = true;
    Span written = binding.value.span();
    Span span =
        !binding.argument
            ? place
            : written.use().isPresent()
                ? written
                : written.reachedBy(
                    Optional.of(
                        new Span.Use(
                            "it is `"
                                + parameter
                                + "` of function `"
                                + body.function()
                                + "`, used at",
                            name.span())));
    verbatim = true;
    Expr value =
        (Expr)
            RecordTrees.rebuilt(
                (Record) expression(binding.value, null),
                part -> part instanceof Span ? span : part);
    verbatim = false;
    for (String field : name.parts().subList(1, name.parts().size())) {
      value = new Expr.Field(value, field, place);
    }
    return value;
  }

  /** A lambda's parameter takes another name if an argument holds its own. */
  private Expr lambda(Expr.Lambda lambda, Body body) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Binding binding : body.names().values()) {
      Exprs.descendants(binding.value, Expr.Name.class)
          .forEach(name -> taken.add(name.parts().get(0)));
    }
    Map<String, Binding> names = new LinkedHashMap<>(body.names());
    List<String> parameters = new ArrayList<>();
    for (String written : lambda.parameters()) {
      String fresh = written;
      while (!taken.add(fresh)) {
        fresh += "_";
      }
      parameters.add(fresh);
      names.remove(written);
      names.put(written, new Binding(new Expr.Name(List.of(fresh), lambda.span()), false));
    }
    return new Expr.Lambda(
        parameters,
        expression(lambda.body(), new Body(body.function(), body.call(), names, body.nesting())),
        body.place(lambda.span()));
  }

  /** The fields of {@code struct(low, high)} are named after the parameters, whatever is passed. */
  private static Expr withNamedFields(Expr node) {
    if (!(node instanceof Expr.Call call) || !call.name().equals("struct")) {
      return node;
    }
    return (Expr)
        RecordTrees.rebuilt(
            call,
            part ->
                !call.arguments().equals(part) || call.arguments().isEmpty()
                    ? part
                    : call.arguments().stream()
                        .map(
                            argument ->
                                argument.name().isEmpty()
                                        && argument.value() instanceof Expr.Name name
                                    ? new Expr.Call.Argument(Optional.of(Exprs.last(name)), name)
                                    : argument)
                        .toList());
  }

  private TeckelException tooMuch(String fault) {
    Expr.Call call = Objects.requireNonNull(outermost);
    return TeckelException.invalid(
        subject
            .error(ErrorCode.LIMIT, "calls `" + call.name() + "`, which " + fault, call.span())
            .withNote("it is defined at " + macros.places().get(call.name()))
            .withHelp(
                "an argument is repeated wherever its parameter stands; compute a part in an earlier step"));
  }
}
