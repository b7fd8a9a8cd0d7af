package dev.teckel.internal.parser.macro;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.FunctionSyntax;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Matches the arguments of a call with the parameters of a document's function. */
final class MacroCall {
  private MacroCall() {}

  /** The arguments in the order of the parameters, or a {@link TeckelException}. */
  static List<Expr> arguments(Expr.Call call, FunctionSyntax callee, Subject subject) {
    List<String> names = callee.names();
    if (call.distinct()
        || call.ignoreNulls()
        || !call.orderBy().isEmpty()
        || call.filter().isPresent()
        || call.window().isPresent()) {
      throw misfit(
          call, callee, subject, "with a clause that only an aggregate or a window function takes");
    }
    int count = call.arguments().size();
    if (count != names.size()) {
      throw misfit(
          call,
          callee,
          subject,
          "with "
              + count
              + (count == 1 ? " argument" : " arguments")
              + ", but it takes "
              + names.size());
    }
    Map<Integer, Expr> given = new TreeMap<>();
    for (Expr.Call.Argument argument : call.arguments()) {
      List<Integer> position =
          argument.name().map(name -> Names.matches(name, names)).orElse(List.of(given.size()));
      if (position.isEmpty() || given.put(position.get(0), argument.value()) != null) {
        throw misfit(
            call,
            callee,
            subject,
            "with the argument `"
                + argument.name().orElse("")
                + (position.isEmpty() ? "`, which it does not take" : "` twice"));
      }
      if (argument.value() instanceof Expr.Star || argument.value() instanceof Expr.Lambda) {
        throw misfit(call, callee, subject, "with `*` or a lambda, where it takes a value");
      }
    }
    return List.copyOf(given.values());
  }

  private static TeckelException misfit(
      Expr.Call call, FunctionSyntax callee, Subject subject, String fault) {
    return TeckelException.invalid(
        subject
            .error(ErrorCode.FUNCTION, "calls `" + call.name() + "` " + fault, call.span())
            .withNote(
                "`"
                    + call.name()
                    + "("
                    + String.join(", ", callee.names())
                    + ")` is defined at "
                    + callee.body().span()));
  }
}
