package dev.teckel.internal.parser.macro;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.FunctionSyntax;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.graph.Dependencies;
import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that a document defines. A call of one is replaced by its body, tree for tree. */
public final class Macros {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");

  /** Words of the grammar, and the calls that it makes of other syntax. */
  private static final Set<String> RESERVED =
      Set.of(
          ("and or not in is as case when then else end cast try_cast like ilike rlike select null true false interval "
                  + "div instr extract_path trim_both trim_leading trim_trailing percentile_cont percentile_disc range")
              .split(" ", -1));

  private final CallCheck calls;
  private final Map<String, Span> places = new LinkedHashMap<>();
  private final Map<String, FunctionSyntax> sound = new LinkedHashMap<>();
  private int budget = Limits.EXPANDED_NODES;

  public Macros(CallCheck calls) {
    this.calls = calls;
  }

  /** Makes a name known, so that its calls are no further errors if its definition is one. */
  public void declare(String written, Span place, Consumer<Diagnostic> errors) {
    String name = written.toLowerCase(Locale.ROOT);
    if (!NAME.matcher(name).matches()) {
      errors.accept(
          subject(written)
              .error(ErrorCode.FUNCTION, "has an invalid name", place)
              .withHelp("a name has letters, digits and `_`, and starts with no digit"));
    } else if (RESERVED.contains(name) || calls.isSpecified(name)) {
      errors.accept(
          subject(written)
              .error(ErrorCode.FUNCTION, "is built in, and cannot be defined", place)
              .withHelp("give yours another name"));
    } else if (places.putIfAbsent(name, place) != null) {
      errors.accept(
          subject(written)
              .error(ErrorCode.FUNCTION, "is defined twice", place)
              .withNote("it is first defined at " + places.get(name)));
    }
  }

  public static Subject subject(String name) {
    return new Subject("function `" + name + "`", Optional.empty());
  }

  /** Checks the definitions of the declared names, also those that nothing calls. */
  public void define(Map<String, FunctionSyntax> definitions, Consumer<Diagnostic> errors) {
    Map<String, List<String>> needs = new LinkedHashMap<>();
    definitions.forEach(
        (written, definition) -> {
          String name = written.toLowerCase(Locale.ROOT);
          List<Diagnostic> faults = new MacroBody(subject(written), this).faults(definition);
          faults.forEach(errors);
          if (faults.isEmpty() && places.containsKey(name)) {
            sound.put(name, definition);
            needs.put(name, callsIn(definition.body()).map(Expr.Call::name).toList());
          }
        });
    Dependencies order = Dependencies.sort(needs);
    for (List<String> cycle : order.cycles()) {
      errors.accept(
          subject(cycle.get(0))
              .error(
                  ErrorCode.CYCLE,
                  "calls itself: " + String.join(" -> ", cycle),
                  places.getOrDefault(cycle.get(0), Span.NONE))
              .withHelp("a call is replaced by the function's body, so none can be recursive"));
    }
    sound
        .keySet()
        .retainAll(order.waves().stream().flatMap(List::stream).collect(Collectors.toSet()));
    sound.forEach(
        (name, definition) ->
            callsIn(definition.body())
                .forEach(
                    call ->
                        find(call)
                            .ifPresent(
                                callee -> {
                                  try {
                                    MacroCall.arguments(call, callee, subject(name));
                                  } catch (TeckelException misfit) {
                                    misfit.diagnostics().forEach(errors);
                                  }
                                })));
  }

  private static Stream<Expr.Call> callsIn(Expr tree) {
    return Exprs.descendants(tree, Expr.Call.class).stream();
  }

  /** Where each function is defined, by its name in lower case. */
  public Map<String, Span> places() {
    return Collections.unmodifiableMap(places);
  }

  /** What is wrong with a call of a built-in function, or of none. */
  public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
    return places.containsKey(call.name())
        ? Optional.empty()
        : calls
            .check(call, origin)
            .map(
                error ->
                    Fact.UNKNOWN_NAME.of(error).isPresent()
                        ? Names.suggest(error, call.name(), places.keySet())
                        : error);
  }

  /** The expression without calls of these functions. It throws at the first that does not fit. */
  public Expression expand(Expression expression, Subject subject) {
    return isCalledIn(List.of(expression.tree()))
        ? (Expression) new MacroExpansion(this, subject).of(expression)
        : expression;
  }

  /** As for an expression. */
  public QueryTree expand(QueryTree query, Subject subject) {
    return !places.isEmpty() && isCalledIn(QueryParts.of(query).expressions())
        ? (QueryTree) new MacroExpansion(this, subject).of((Record) query)
        : query;
  }

  private boolean isCalledIn(List<Expr> trees) {
    return !places.isEmpty()
        && trees.stream().flatMap(Macros::callsIn).anyMatch(call -> find(call).isPresent());
  }

  Optional<FunctionSyntax> find(Expr.Call call) {
    return Optional.ofNullable(sound.get(call.name()));
  }

  boolean isUnrepeatable(Expr tree) {
    return callsIn(tree).anyMatch(calls::isUnrepeatable);
  }

  /** Counts one more node, and tells whether the pipeline may have it. */
  boolean spend() {
    return --budget >= 0;
  }
}
