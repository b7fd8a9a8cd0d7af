package dev.teckel.internal.parser.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionParserTest {
  private static final Origin ORIGIN = new Origin("s", Span.NONE);

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      ((not a) and b) or c ==> NOT a AND b OR c
      not (a == b) ==> NOT a = b
      (a - b) - (c - d) * -e ==> a - b - (c - d) * -e
      a-1 ==> a - 1
      - (1) - -1 ==> -(1) - -1
      a not between 1 and 2 and b ==> a NOT BETWEEN 1 AND 2 AND b
      a is not true ==> NOT a <=> TRUE
      a is distinct from b ==> NOT a <=> b
      a is not distinct from b ==> a <=> b
      day + order - date + größe + _c0 ==> day + order - date + größe + _c0
      case when end > when then left(end, 1) else interval end ==> CASE WHEN `end` > `when` THEN left(`end`, 1) ELSE `interval` END
      case + interval - 1 ==> `case` + `interval` - 1
      case -a when 1 then 2 end ==> CASE (-a) WHEN 1 THEN 2 END
      EXISTS(filter(xs, (x, i) -> x > i), x -> x) ==> exists(filter(xs, (x, i) -> x > i), x -> x)
      t.* except (a, t.b) ==> t.* EXCEPT (a, t.b)
      count(*) filter (where a) over (order by a desc nulls first rows 2 preceding) ==> count(*) FILTER (WHERE a) OVER (ORDER BY a DESC NULLS FIRST ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)
      last_value(a ignore nulls) ==> last_value(a) IGNORE NULLS
      string_agg(distinct a, ',' order by b) respect nulls ==> string_agg(DISTINCT a, ',' ORDER BY b)
      extract(year from d) ==> extract('year', d)
      struct(a as b, c) ==> struct(a AS b, c)
      a.b[0].`c d` ==> a.b[0].`c d`
      interval '5' day ==> INTERVAL 5 DAYS
      interval '1 week -2 days' ==> INTERVAL 5 DAYS
      interval 1.5 years 1.5 days 1 millisecond ==> INTERVAL 18 MONTHS 1 DAYS 43200.001 SECONDS
      timestamp '2025-03-09 01:15+05:30' ==> TIMESTAMP '2025-03-08T19:45:00Z'
      x'abc' ==> X'0ABC'
      cast(a as Map<VARCHAR(3), struct<`a b`: INT, c decimal>>) ==> CAST(a AS map<string,struct<`a b`:integer,c:decimal(10,0)>>)
      """)
  void parses(String text, String canonical) {
    assertThat(ExpressionPrinter.print(ExpressionParser.parse(text, ORIGIN).tree()))
        .isEqualTo(canonical);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -2147483648 | integer
      2147483648 | long
      9223372036854775808 | decimal(19,0)
      1e3 | double
      .5 | double
      INTERVAL 2 WEEKS | DAY_INTERVAL
      INTERVAL 1 DAY 0 HOURS | TIME_INTERVAL
      INTERVAL 1 YEAR | MONTH_INTERVAL
      INTERVAL 1 MONTH 1 DAY | MIXED_INTERVAL
      """)
  void typesLiterals(String text, String expected) {
    DataType type = ((Expr.Literal) ExpressionParser.parse(text, ORIGIN).tree()).type();
    assertThat(type.isInterval() ? ((SimpleType) type).name() : type.toString())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      a + * 2 ==> has an expression that does not parse: expected a value, found `*`
      a AND AND b ==> has an expression that does not parse: expected a value, found `AND`
      (a ==> has an expression that does not parse: expected `)`, found the end
      f(a, 'b) ==> has an expression that does not parse: a quote is never closed
      0 < a < 2 ==> has an expression that does not parse: comparisons do not chain
      2024_sales ==> has an expression that does not parse: a name that starts with a digit needs backticks
      SELECT 1 ==> has an expression that does not parse: a query cannot stand here
      x -> x ==> has an expression that does not parse: expected an operator or the end, found `->`
      CAST(a AS decimal(39,0)) ==> has an expression that does not parse: expected a precision from 1 to 38, found `39`
      1e999 ==> has the number `1e999`, which no type can hold
      f(a => 1, 2) ==> gives `f` an argument by position after one by name
      f(a => 1, A => 2) ==> gives `f` the argument `A` twice
      DATE '2025-02-29' ==> has the literal `DATE '2025-02-29'`, which is not a real date written like '2025-01-31'
      X'0G' ==> has the literal `X'0G'`, which is not hexadecimal
      INTERVAL 1.5 MONTHS ==> has the literal `INTERVAL 1.5 MONTHS`, which is too long, or no whole number of months or microseconds
      f() OVER (ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING) ==> has a window frame that ends before it starts
      f() OVER (ROWS -1 PRECEDING) ==> has a window frame that has an offset other than a number or interval of 0 or more
      f() OVER (RANGE 1 PRECEDING) ==> has a window frame that measures a range of values, which needs exactly one column to order by
      """)
  void refuses(String text, String message) {
    assertThat(
            catchThrowableOfType(TeckelException.class, () -> ExpressionParser.parse(text, ORIGIN))
                .diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("asset `s` " + message);
  }

  @Test
  void theTextLeavesOutTheAlias() {
    Expression expression = ExpressionParser.parse("  (a  + 1)\nAS `b c` ", ORIGIN);
    assertThat(expression.text()).isEqualTo("(a  + 1)");
    assertThat(expression.alias()).contains("b c");
  }

  @Test
  void aSchemaHasThreeSpellings() {
    assertThat(
            List.of(
                "id long, `Unit Price` decimal(10,2)",
                "id: bigint, `Unit Price`: decimal(10, 2)",
                "STRUCT<id:long,`Unit Price`:decimal(10,2)>"))
        .allSatisfy(
            ddl ->
                assertThat(TypeParser.schema(ddl, ORIGIN))
                    .hasToString("struct<id:long,Unit Price:decimal(10,2)>"));
  }
}
