package dev.teckel.internal.plan.print;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.SimpleType;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints expressions, and gives each symbol a name of its own when it first meets it. */
final class ScalarPrinter implements Scalar.Visitor<String> {
  private static final Map<Op, String> INFIX = new EnumMap<>(Op.class);
  private static final Set<Op> CASTS = Set.of(Op.WIDEN, Op.NARROW, Op.PARSE, Op.RETYPE);

  static {
    INFIX.putAll(Map.of(Op.AND, "and", Op.OR, "or", Op.EQUAL, "=", Op.NOT_EQUAL, "<>"));
    INFIX.putAll(Map.of(Op.LESS, "<", Op.LESS_OR_EQUAL, "<=", Op.SAME, "<=>"));
    INFIX.putAll(Map.of(Op.GREATER, ">", Op.GREATER_OR_EQUAL, ">="));
    INFIX.putAll(Map.of(Op.ADD, "+", Op.SUBTRACT, "-", Op.MULTIPLY, "*", Op.DIVIDE, "/"));
  }

  private final Map<Symbol, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private int unnamed;

  /** Calls a symbol after the column that it reads, unless it has a name already. */
  void name(Symbol symbol, String column) {
    String plain = column.matches("[\\p{L}_][\\p{L}\\d_]*") ? column : "`" + escaped(column) + "`";
    String name = plain;
    for (int n = 2; !names.containsKey(symbol); name = plain + "#" + n++) {
      if (taken.add(name)) {
        names.put(symbol, name);
      }
    }
  }

  String of(Scalar value) {
    return value.accept(this);
  }

  String list(Collection<? extends Scalar> values) {
    return values.stream().map(this::of).collect(Collectors.joining(", "));
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String escaped(String text) {
    return text.replace("\n", "\\n").replaceAll("\\p{Cc}", " ");
  }

  @Override
  public String visitSymbol(Symbol symbol) {
    return names.computeIfAbsent(symbol, unused -> "$" + ++unnamed);
  }

  @Override
  public String visitConstant(Scalar.Constant constant) {
    Object value = constant.value();
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    }
    String text =
        value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    return (constant.type() == SimpleType.STRING ? "" : constant.type() + " ")
        + ("'" + escaped(text).replace("'", "''") + "'");
  }

  @Override
  public String visitCall(Scalar.Call call) {
    String operator = INFIX.get(call.op());
    if (operator == null) {
      String target = CASTS.contains(call.op()) ? " as " + call.type() : "";
      return word(call.op()) + "(" + list(call.arguments()) + target + ")";
    }
    return call.arguments().stream()
        .map(
            operand ->
                operand instanceof Scalar.Call inner && INFIX.containsKey(inner.op())
                    ? "(" + of(operand) + ")"
                    : of(operand))
        .collect(Collectors.joining(" " + operator + " "));
  }

  @Override
  public String visitCase(Scalar.Case choice) {
    return choice.branches().stream()
            .map(branch -> "when " + of(branch.condition()) + " then " + of(branch.value()))
            .collect(Collectors.joining(" ", "case ", " else "))
        + of(choice.otherwise())
        + " end";
  }

  @Override
  public String visitLet(Scalar.Let let) {
    return "let(" + of(let.variable()) + " := " + of(let.value()) + ", " + of(let.body()) + ")";
  }

  @Override
  public String visitLambda(Scalar.Lambda lambda) {
    return "(" + list(lambda.parameters()) + ") -> " + of(lambda.body());
  }

  @Override
  public String visitFail(Scalar.Fail fail) {
    return "fail(" + fail.failure().code().code() + ")";
  }
}
