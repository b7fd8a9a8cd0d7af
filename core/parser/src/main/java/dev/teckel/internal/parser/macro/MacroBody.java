package dev.teckel.internal.parser.macro;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.FunctionSyntax;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the body of a function, which sees its parameters and nothing of the place of a call. */
final class MacroBody {

  private static final Pattern TAKES_UNIT =
      Pattern.compile("(?:date|time|timestamp)_?(?:add|diff)");
  private static final Pattern UNIT =
      Pattern.compile("(?i)year|quarter|month|week|day|hour|minute|(?:milli|micro)?second");

  private final Subject subject;
  private final Macros macros;
  private final List<Diagnostic> faults = new ArrayList<>();

  MacroBody(Subject subject, Macros macros) {
    this.subject = subject;
    this.macros = macros;
  }

  /** Whether a call's first argument is a unit, which a parameter of that name does not hide. */
  static boolean startsWithUnit(Expr.Call call) {
    return TAKES_UNIT.matcher(call.name()).matches()
        && call.arguments().size() == 3
        && call.arguments().get(0).value() instanceof Expr.Name name
        && UNIT.matcher(String.join(".", name.parts())).matches();
  }

  List<Diagnostic> faults(FunctionSyntax definition) {
    visit(definition.body(), definition.names());
    return faults;
  }

  private void visit(Expr node, List<String> visible) {
    List<Expr> children = Exprs.children(node);
    if (node instanceof Expr.Subquery
        || (node instanceof Expr.Star star
            && !(star.qualifier().isEmpty() && star.except().isEmpty()))) {
      faults.add(
          subject
              .error(
                  ErrorCode.UNSUPPORTED,
                  "holds a subquery or a list of columns, which only a step can",
                  node.span())
              .withHelp("pass its value as an argument, or write a template"));
      return;
    }
    if (node instanceof Expr.Name name
        && Names.matches(name.parts().get(0), visible).isEmpty()
        && !Exprs.isClock(name)) {
      String word = name.parts().get(0);
      faults.add(
          Names.suggest(
              subject
                  .error(
                      ErrorCode.UNKNOWN_COLUMN,
                      "uses `" + word + "`, which is none of its parameters",
                      name.span())
                  .withHelp("a function sees no column by itself; pass it as an argument"),
              word,
              visible));
    }
    if (node instanceof Expr.Call call) {
      macros.check(call, new Origin("?", call.span())).map(subject::retold).ifPresent(faults::add);
      if (startsWithUnit(call)) {
        children = children.subList(1, children.size());
      }
    }
    List<String> inner =
        node instanceof Expr.Lambda lambda
            ? Stream.concat(visible.stream(), lambda.parameters().stream()).toList()
            : visible;
    children.forEach(child -> visit(child, inner));
  }
}
