package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.parser.lex.Lexer;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.expr.IntervalValue;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes a syntax tree as text that parses to the same tree, with no more parentheses than it
 * needs.
 */
public final class ExpressionPrinter {
  /** Names that would be read as something else in some context. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "null",
          "true",
          "false",
          "not",
          "case",
          "when",
          "then",
          "else",
          "end",
          "and",
          "or",
          "as",
          "is",
          "in",
          "between",
          "like",
          "ilike",
          "rlike",
          "distinct",
          "interval",
          "select",
          "from");

  private static final Printer PRINTER = new Printer();

  private ExpressionPrinter() {}

  /** The canonical text of a tree. */
  public static String print(Expr node) {
    return node.accept(PRINTER).text();
  }

  /** A name, in backticks if it needs them. */
  public static String name(String name) {
    boolean bare =
        !name.isEmpty()
            && Lexer.startsWord(name.codePointAt(0))
            && name.codePoints().allMatch(Lexer::continuesWord)
            && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT));
    return bare ? name : "`" + name.replace("`", "``") + "`";
  }

  /** Text, with the precedence of its loosest operator. */
  private record Printed(String text, Precedence precedence) {}

  private static Printed atom(String text) {
    return new Printed(text, Precedence.POSTFIX);
  }

  /** The text of an operand, which must bind more tightly than {@code floor}. */
  private static String above(Precedence floor, Expr node) {
    Printed printed = node.accept(PRINTER);
    return printed.precedence().isTighterThan(floor) ? printed.text() : "(" + printed.text() + ")";
  }

  private static <T> String join(List<T> items, String separator, Function<T, String> printer) {
    return items.stream().map(printer).collect(Collectors.joining(separator));
  }

  private static String list(List<? extends Expr> nodes) {
    return join(nodes, ", ", ExpressionPrinter::print);
  }

  private static Printed test(Expr operand, boolean negated, String rest) {
    return new Printed(
        above(Precedence.COMPARISON, operand) + (negated ? " NOT " : " ") + rest,
        Precedence.COMPARISON);
  }

  private static String sortItems(List<SortItem> items) {
    return "ORDER BY "
        + join(
            items,
            ", ",
            item ->
                print(item.value())
                    + (item.descending() ? " DESC" : "")
                    + (item.nullsFirst() ? " NULLS FIRST" : ""));
  }

  private static String window(WindowSpec window) {
    StringJoiner clauses = new StringJoiner(" ", " OVER (", ")");
    if (!window.partitionBy().isEmpty()) {
      clauses.add("PARTITION BY " + list(window.partitionBy()));
    }
    if (!window.orderBy().isEmpty()) {
      clauses.add(sortItems(window.orderBy()));
    }
    window
        .frame()
        .ifPresent(
            frame ->
                clauses.add(
                    frame.unit()
                        + " BETWEEN "
                        + bound(frame.start())
                        + " AND "
                        + bound(frame.end())));
    return clauses.toString();
  }

  private static String bound(Frame.Bound bound) {
    return bound.offset().map(offset -> print(offset) + " ").orElse("")
        + bound.edge().name().replace('_', ' ');
  }

  private static String argument(Expr.Call call, Expr.Call.Argument argument) {
    String value = print(argument.value());
    return argument
        .name()
        .map(
            name ->
                call.name().equals("struct")
                    ? value + " AS " + name(name)
                    : name(name) + " => " + value)
        .orElse(value);
  }

  private static String type(DataType type) {
    return TypeTrees.text(type, name -> name(name) + ":", ",");
  }

  private static String interval(IntervalValue value, DataType type) {
    StringJoiner parts = new StringJoiner(" ", "INTERVAL ", "");
    if (type == SimpleType.MONTH_INTERVAL || type == SimpleType.MIXED_INTERVAL) {
      parts.add(value.months() + " MONTHS");
    }
    if (value.days() != 0 || type == SimpleType.DAY_INTERVAL || type == SimpleType.MIXED_INTERVAL) {
      parts.add(value.days() + " DAYS");
    }
    if (value.micros() != 0 || type == SimpleType.TIME_INTERVAL) {
      parts.add(
          BigDecimal.valueOf(value.micros(), 6).stripTrailingZeros().toPlainString() + " SECONDS");
    }
    return parts.toString();
  }

  private static final class Printer implements Expr.Visitor<Printed> {
    @Override
    public Printed visitLiteral(Expr.Literal node) {
      Object value = node.value();
      if (value instanceof Number) {
        String digits = value.toString();
        boolean looksWhole =
            node.type().isFloating() && !digits.contains(".") && !digits.contains("E");
        return new Printed(looksWhole ? digits + "E0" : digits, Precedence.PREFIX);
      }
      if (value instanceof IntervalValue interval) {
        return atom(interval(interval, node.type()));
      }
      if (value instanceof String text) {
        return atom(
            (node.type() == SimpleType.BINARY ? "X'" : "'") + text.replace("'", "''") + "'");
      }
      if (value == null || value instanceof Boolean) {
        return atom(String.valueOf(value).toUpperCase(Locale.ROOT));
      }
      return atom(node.type().toString().toUpperCase(Locale.ROOT) + " '" + value + "'");
    }

    @Override
    public Printed visitName(Expr.Name node) {
      return atom(join(node.parts(), ".", ExpressionPrinter::name));
    }

    @Override
    public Printed visitStar(Expr.Star node) {
      return atom(
          join(node.qualifier(), "", part -> name(part) + ".")
              + "*"
              + (node.except().isEmpty() ? "" : " EXCEPT (" + list(node.except()) + ")"));
    }

    @Override
    public Printed visitUnary(Expr.Unary node) {
      return switch (node.operator()) {
        case NOT -> new Printed("NOT " + above(Precedence.AND, node.operand()), Precedence.NOT);
        case NEGATE ->
            new Printed("-" + above(Precedence.PREFIX, node.operand()), Precedence.PREFIX);
        case BITWISE_NOT ->
            new Printed("~" + above(Precedence.PRODUCT, node.operand()), Precedence.PREFIX);
      };
    }

    @Override
    public Printed visitBinary(Expr.Binary node) {
      Precedence own = Precedence.of(node.operator());
      Precedence leftFloor = own == Precedence.PRODUCT ? Precedence.SUM : Precedence.COMPARISON;
      return new Printed(
          above(leftFloor, node.left())
              + " "
              + node.operator().symbol()
              + " "
              + above(own, node.right()),
          own);
    }

    @Override
    public Printed visitLogical(Expr.Logical node) {
      Precedence own =
          node.operator() == Expr.Logical.Operator.AND ? Precedence.AND : Precedence.OR;
      return new Printed(
          join(node.operands(), " " + node.operator() + " ", operand -> above(own, operand)), own);
    }

    @Override
    public Printed visitIsNull(Expr.IsNull node) {
      return test(node.operand(), false, node.negated() ? "IS NOT NULL" : "IS NULL");
    }

    @Override
    public Printed visitIn(Expr.In node) {
      return test(node.operand(), node.negated(), "IN (" + list(node.values()) + ")");
    }

    @Override
    public Printed visitBetween(Expr.Between node) {
      return test(
          node.operand(),
          node.negated(),
          "BETWEEN "
              + above(Precedence.COMPARISON, node.low())
              + " AND "
              + above(Precedence.COMPARISON, node.high()));
    }

    @Override
    public Printed visitMatch(Expr.Match node) {
      return test(
          node.operand(),
          node.negated(),
          node.operator() + " " + above(Precedence.COMPARISON, node.pattern()));
    }

    @Override
    public Printed visitCase(Expr.Case node) {
      return atom(
          "CASE "
              + node.operand().map(operand -> above(Precedence.PREFIX, operand) + " ").orElse("")
              + join(
                  node.branches(),
                  " ",
                  branch -> "WHEN " + print(branch.condition()) + " THEN " + print(branch.value()))
              + node.otherwise().map(value -> " ELSE " + print(value)).orElse("")
              + " END");
    }

    @Override
    public Printed visitCast(Expr.Cast node) {
      return atom(
          (node.lenient() ? "TRY_CAST(" : "CAST(")
              + print(node.operand())
              + " AS "
              + type(node.type())
              + ")");
    }

    @Override
    public Printed visitCall(Expr.Call node) {
      return atom(
          node.name()
              + (node.distinct() ? "(DISTINCT " : "(")
              + join(node.arguments(), ", ", argument -> argument(node, argument))
              + (node.orderBy().isEmpty() ? "" : " " + sortItems(node.orderBy()))
              + ")"
              + (node.ignoreNulls() ? " IGNORE NULLS" : "")
              + node.filter()
                  .map(condition -> " FILTER (WHERE " + print(condition) + ")")
                  .orElse("")
              + node.window().map(ExpressionPrinter::window).orElse(""));
    }

    @Override
    public Printed visitField(Expr.Field node) {
      // Without parentheses, a field of a name would be read as a longer name.
      Precedence floor =
          node.operand() instanceof Expr.Name ? Precedence.POSTFIX : Precedence.PREFIX;
      return atom(above(floor, node.operand()) + "." + name(node.name()));
    }

    @Override
    public Printed visitIndex(Expr.Index node) {
      return atom(above(Precedence.PREFIX, node.operand()) + "[" + print(node.index()) + "]");
    }

    @Override
    public Printed visitSubquery(Expr.Subquery node) {
      return switch (node.kind()) {
        case SCALAR -> atom(node.text());
        case EXISTS -> atom("EXISTS " + node.text());
        case IN ->
            new Printed(
                "("
                    + list(node.operands())
                    + (node.comparison() == Expr.Binary.Operator.EQUAL
                        ? ") IN "
                        : ") " + node.comparison().symbol() + " ANY ")
                    + node.text(),
                Precedence.COMPARISON);
      };
    }

    @Override
    public Printed visitLambda(Expr.Lambda node) {
      String parameters = join(node.parameters(), ", ", ExpressionPrinter::name);
      return new Printed(
          (node.parameters().size() == 1 ? parameters : "(" + parameters + ")")
              + " -> "
              + print(node.body()),
          Precedence.NONE);
    }
  }
}
