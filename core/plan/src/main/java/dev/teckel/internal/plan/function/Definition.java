package dev.teckel.internal.plan.function;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One function of the language.
 *
 * @param names its name, then any aliases
 * @param parameters names, of which an optional one ends in {@code ?} and one that may repeat in
 *     {@code ...}
 * @param result the result's type, in words
 */
public record Definition(
    List<String> names,
    Kind kind,
    List<String> parameters,
    String result,
    String doc,
    Function<Invocation, Scalar> body) {
  /** Where a function may stand. */
  public enum Kind {
    SCALAR,
    /** Reduces a group, or a window with {@code OVER}. */
    AGGREGATE,
    /** Needs a window. */
    WINDOW,
    /** Gives a struct whose fields become columns. */
    GENERATOR
  }

  public static Definition scalar(
      String signature, String result, String doc, Function<Invocation, Scalar> body) {
    return of(Kind.SCALAR, signature, result, doc, body);
  }

  public static Definition aggregate(
      String signature, String result, String doc, Function<Invocation, Scalar> body) {
    return of(Kind.AGGREGATE, signature, result, doc, body);
  }

  /** Declares a function by a signature such as {@code substring|substr(str, pos, len?)}. */
  public static Definition of(
      Kind kind, String signature, String result, String doc, Function<Invocation, Scalar> body) {
    int open = signature.indexOf('(');
    String parameters = signature.substring(open + 1, signature.length() - 1).replace(" ", "");
    return new Definition(
        List.of(signature.substring(0, open).split("\\|", -1)),
        kind,
        parameters.isEmpty() ? List.of() : List.of(parameters.split(",", -1)),
        result,
        doc,
        body);
  }

  /** How a call is written, with optional parts in brackets. */
  public String usage(String name) {
    return parameters.stream()
        .map(
            parameter -> {
              String shown = bare(parameter) + (parameter.contains("...") ? ", ..." : "");
              return parameter.endsWith("?") ? "[" + shown + "]" : shown;
            })
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  /** Whether it takes any number of arguments. */
  public boolean repeats() {
    return parameters.stream().anyMatch(parameter -> parameter.contains("..."));
  }

  private static String bare(String parameter) {
    return parameter.replace("...", "").replace("?", "");
  }

  /** The arguments of a call by position, with a gap for each optional one that is skipped. */
  List<Optional<Expr.Call.Argument>> arrange(Expr.Call call, Origin at) {
    List<Optional<Expr.Call.Argument>> arranged = new ArrayList<>();
    List<String> known = parameters.stream().map(Definition::bare).toList();
    for (Expr.Call.Argument argument : call.arguments()) {
      int position =
          argument.name().isEmpty() || names.contains("struct")
              ? arranged.size()
              : position(argument.name().get(), known, call, at);
      while (arranged.size() <= position) {
        arranged.add(Optional.empty());
      }
      if (arranged.set(position, Optional.of(argument)).isPresent()) {
        throw Problems.invalid(
            at,
            ErrorCode.DUPLICATE_ARGUMENT,
            "gives `" + known.get(position) + "` to `" + call.name() + "` twice",
            "give it by position or by name, not both");
      }
    }
    boolean complete =
        IntStream.range(0, parameters.size())
            .allMatch(
                i ->
                    parameters.get(i).endsWith("?")
                        || (i < arranged.size() && arranged.get(i).isPresent()));
    if (!complete || (!repeats() && arranged.size() > parameters.size())) {
      int count = call.arguments().size();
      throw Problems.invalid(
          at,
          ErrorCode.FUNCTION,
          "calls `" + call.name() + "` with " + count + (count == 1 ? " argument" : " arguments"),
          "it is called as "
              + usage(call.name())
              + (names.contains("datediff") && count == 3
                  ? "; `timestampdiff(unit, start, end)` counts whole units"
                  : ""));
    }
    return arranged;
  }

  private int position(String name, List<String> known, Expr.Call call, Origin at) {
    String wanted = name.toLowerCase(Locale.ROOT);
    // The specification has two names for these arguments.
    String other = wanted.equals("expr") ? "str" : wanted.equals("start") ? "pos" : wanted;
    List<Integer> found = Names.matches(known.contains(other) ? other : wanted, known);
    if (found.isEmpty()) {
      throw Problems.invalid(
          at,
          ErrorCode.FUNCTION,
          "gives `" + name + "` to `" + call.name() + "`, which has no such argument",
          "it is called as " + usage(call.name()));
    }
    return found.get(0);
  }
}
