package dev.teckel.internal.lsp;

import static dev.teckel.internal.lsp.TestEditor.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, {@code ⏎} ends a line, and the names are all that is offered but functions. */
class EditorCompletionTest {
  private static final String ORDERS = "id, customer, amount, day, unit price";
  private static final String AFTER =
      "  - {name: last, where: {from: orders, filter: \"id > 0\"}}\n";
  private static TestEditor editor;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    editor = new TestEditor(folder, Map.of());
  }

  @AfterAll
  static void stop() throws IOException {
    editor.close();
  }

  private static String names(List<CompletionItem> items) {
    return items.stream()
        .filter(item -> item.getKind() != CompletionItemKind.Function)
        .map(CompletionItem::getLabel)
        .collect(Collectors.joining(", "));
  }

  private static List<CompletionItem> inSteps(String steps) {
    return editor.complete("p.yaml", HEAD + steps.replace("⏎", "\n").indent(2) + AFTER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      - name: a⏎  where:⏎    ‸ => from, filter
      - name: a⏎  where:⏎    from: orders⏎    fi‸ => filter
      - name: a⏎  where:⏎    ‸⏎    from: orders => filter
      - {name: a, where: {from: orders, ‸}} => filter
      - {name: a, where: {from: orders, ‸ => filter
      - name: a⏎  where: ‸ => §§
      - name: a⏎  where: {from: ‸} => orders, customers, last
      - name: a⏎  where:⏎    from: or‸ => orders, customers, last
      - name: ‸ => §§
      - {name: a, union: {sources: [orders, ‸]}} => orders, customers, last
      - {name: a, union: {all: ‸}} => true, false
      - {name: a, orderBy: {from: orders, columns: [{column: id, direction: ‸}]}} => asc, desc
      - {name: a, where: {from: orders, filter: "‸"}} => ORDERS
      - {name: a, where: {from: orders, filter: "amount > (1 + ‸ => ORDERS
      - name: a⏎  where:⏎    filter: round(am‸⏎    from: orders => ORDERS
      - name: a⏎  where:⏎    from: orders⏎    filter: 'id = 1 AND ‸ => ORDERS
      - name: a⏎  where:⏎    from: orders⏎    filter: >⏎      id = 1⏎      AND ‸ => ORDERS
      - {name: a, where: {from: orders, filter: "day = '‸'"}} => §§
      - {name: a, where: {from: orders, filter: id > 0}} # ‸ => §§
      - {name: a, where: {from: nothing, filter: ‸}} => §§
      - {name: a, where: {from: a, filter: ‸}} => §§
      - {name: a, dropColumns: {from: orders, columns: [‸]}} => ORDERS
      - name: a⏎  renameColumns:⏎    from: orders⏎    mappings:⏎      ‸ => ORDERS
      - {name: a, select: {from: customers, columns: [address.‸]}} => city, zip
      - {name: a, select: {from: customers, columns: [customers.address.c‸]}} => city, zip
      - {name: a, join: {left: orders, right: [{name: customers, on: [customers.‸]}]}} => id, name, address
      - {name: a, join: {left: customers, right: [{name: orders, on: [‸]}]}} => id, customers.id, name, address, orders.id, customer, amount, day, unit price, customers, orders
      - {name: j, join: {left: orders, right: [{name: customers, type: left, on: [customer = customers.id]}]}}⏎- {name: a, select: {from: j, columns: [customers.‸]}} => id, name, address
      - {name: g, group: {from: orders, by: [day], agg: [sum(amount) as total]}}⏎- {name: a, where: {from: g, filter: ‸}} => day, total
      - {name: w, where: {from: orders, filter: "amount >"}}⏎- {name: a, where: {from: w, filter: ‸}} => ORDERS
      - {name: v, where: {from: orders, filter: nope > 1}}⏎- {name: a, where: {from: v, filter: ‸}} => ORDERS
      - {name: x, select: {from: nothing⏎- name: y⏎- {name: z, group: }⏎- {name: a, where: {from: orders, filter: ‸}} => ORDERS
      - {name: x, where: {from: orders, filter: "id >⏎- {name: a, where: {from: x, filter: "‸"}} => ORDERS
      - {name: s, split: {from: orders, condition: id > 1, pass: p, fail: f}}⏎- {name: a, where: {from: f, filter: ‸}} => ORDERS
      - {name: e, enrich: {from: customers, keyColumn: id, url: "http://127.0.0.1:1/${keyColumn}", responseColumn: r}}⏎- {name: a, where: {from: e, filter: ‸}} => id, name, address, r
      - {name: t, pivot: {from: orders, groupBy: [customer], pivotColumn: day, agg: [sum(amount)]}}⏎- {name: a, where: {from: t, filter: ‸}} => customer, 2025-03-01, 2025-03-02
      - {name: n, sql: {dialect: native, views: [orders], query: SELECT id AS k FROM orders}}⏎- {name: a, where: {from: n, filter: ‸}} => k
      - {name: u, select: {from: orders, columns: ["id + ${UNSET} as k"]}}⏎- {name: a, where: {from: orders, filter: "id > ${UNSET} + ‸"}} => ORDERS
      - {name: a, where: {from: orders, filter: "id IN (SELECT c.‸ FROM customers c)"}} => id, name, address
      """)
  void steps(String steps, String expected) {
    assertThat(names(inSteps(steps))).isEqualTo(expected.replace("ORDERS", ORDERS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      SELECT ‸ FROM orders => ORDERS, orders
      SELECT round(‸ FROM orders => ORDERS, orders
      SELECT * FROM ‸ => orders, customers, last
      SELECT * FROM orders o JOIN cu‸ => orders, customers, last
      SELECT o.‸ FROM orders AS o, customers c => ORDERS
      SELECT * FROM orders o LEFT JOIN customers c ON c.‸ => id, name, address
      SELECT * FROM (orders o JOIN customers c ON true) WHERE (c.address.‸ => city, zip
      SELECT extract(year FROM ‸) FROM orders => ORDERS, orders
      SELECT id IS DISTINCT FROM ‸ FROM orders => ORDERS, orders
      SELECT id FROM orders UNION ALL SELECT ‸ FROM customers => id, name, address, customers
      WITH t AS (SELECT id AS k FROM orders), u AS (SELECT k, 1 AS one FROM t)⏎SELECT ‸ FROM u => k, one, u
      WITH bad AS (SELECT FROM), t(k) AS (SELECT id FROM orders) SELECT t.‸ FROM t => k
      WITH t AS (SELECT ‸ FROM customers) SELECT * FROM t => id, name, address, customers
      WITH t AS (SELECT 1) SELECT * FROM ‸ => t, orders, customers, last
      SELECT s.‸ FROM (SELECT day, sum(amount) AS total FROM orders GROUP BY day) s => day, total
      SELECT * FROM orders, (SELECT ‸ FROM customers) s => id, name, address, customers
      SELECT * FROM orders o WHERE EXISTS (SELECT 1 FROM customers WHERE id = o.‸) => ORDERS
      SELECT name AS who FROM customers ORDER BY ‸ => id, name, address, who, customers
      SELECT r.‸ FROM range(3) r => id
      SELECT id -- ‸⏎FROM orders => §§
      SELECT id AS ‸ FROM orders => §§
      """)
  void queries(String query, String expected) {
    assertThat(
            names(
                inSteps("- name: a\n  sql:\n    query: |\n" + query.replace("⏎", "\n").indent(6))))
        .isEqualTo(expected.replace("ORDERS", ORDERS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      ‸ => version => from
      version: ‸ => 3.0 => input
      transformation:⏎  - name: a⏎    ‸ => addColumns => name
      transformation:⏎  - name: a⏎    where: {}⏎    ‸ => description => select
      transformation:⏎  - ‸ => name => from
      input:⏎  - format: ‸ => parquet => name
      input:⏎  - format: csv⏎    options:⏎      ‸ => inferSchema => nanoseconds
      input:⏎  - {format: parquet, options: {‸}} => nanoseconds => sep
      input:⏎  - {format: csv, options: {mode: ‸}} => PERMISSIVE => overwrite
      input:⏎  - {format: jdbc, options: {‸}} => dbtable => upsertKeys
      input:⏎  - {format: xml, options: {‸}} => rowTag => sep
      output:⏎  - {format: csv, mode: ‸} => overwrite => PERMISSIVE
      output:⏎  - {format: csv, options: {‸}} => partitionBy => inferSchema
      quality:⏎  - checks:⏎      - type: validity⏎        ‸ => acceptedValues => maxAge
      """)
  void sections(String text, String offered, String absent) {
    assertThat(editor.complete("new.yaml", text.replace("⏎", "\n")))
        .extracting(CompletionItem::getLabel)
        .contains(offered)
        .doesNotContain(absent);
  }

  @Test
  void aCheckSeesItsTargetOrWhatItRefersTo() {
    String suite =
        HEAD + AFTER + "quality:\n  - suite: s\n    target: orders\n    checks:\n      - ";
    assertThat(names(editor.complete("p.yaml", suite + "{type: completeness, column: ‸}")))
        .isEqualTo(ORDERS);
    assertThat(
            names(
                editor.complete(
                    "p.yaml",
                    suite + "{type: referential, reference: {asset: customers, column: ‸}}")))
        .isEqualTo("id, name, address");
  }

  @Test
  void functionsComeWithTheirReference() {
    List<CompletionItem> items =
        editor.complete(
            "p.yaml",
            HEAD
                + "  - {name: a, where: {from: orders, filter: ‸}}\nfunctions: {cents: \"x -> x * 100\"}\n");
    assertThat(item(items, "cents").getDetail()).isEqualTo("cents: x -> x * 100");
    assertThat(item(items, "nvl2").getDetail())
        .isEqualTo("nvl2(expr, present, absent) → the common type");
    assertThat(item(items, "nvl2").getDocumentation().getRight().getValue())
        .startsWith("Gives the second argument");
    assertThat(item(items, "amount").getDetail()).isEqualTo("double");
  }

  @Test
  void templatesTheirParametersAndTheColumnsOfTheirUse() {
    String text =
        HEAD
            + """
          - {name: a, template: newest%s, parameters: {source: customers, %s}}
        templates:
          - name: newest
            parameters: {source: null, key: id}
            steps:
              - {name: first, select: {from: "${source}", columns: [name]}}
              - {name: second, where: {from: first, filter: "true%s"}}
        """;
    assertThat(names(editor.complete("p.yaml", text.formatted("‸", "", "")))).isEqualTo("newest");
    assertThat(names(editor.complete("p.yaml", text.formatted("", "‸", "")))).isEqualTo("key");
    assertThat(names(editor.complete("p.yaml", text.formatted("", "", " OR ‸")))).isEqualTo("name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      where: {from: orders, filter: "'😀' < un‸"} => unit price => where: {from: orders, filter: "'😀' < `unit price`"}
      where: {from: orders, filter: un‸} => unit price => where: {from: orders, filter: "`unit price`"}
      dropColumns: {from: orders, columns: [un‸]} => unit price => dropColumns: {from: orders, columns: [unit price]}
      where: {fr‸} => from => where: {from: }
      where: {fr‸: orders} => from => where: {from: orders}
      """)
  void theEditQuotesWhatNeedsIt(String typed, String label, String expected) {
    TextEdit edit = item(inSteps("- name: a\n  " + typed), label).getTextEdit().getLeft();
    String line = "    " + typed.replace(TestEditor.CARET, "");
    assertThat(
            line.substring(4, edit.getRange().getStart().getCharacter())
                + edit.getNewText()
                + line.substring(edit.getRange().getEnd().getCharacter()))
        .isEqualTo(expected);
  }

  /** Every request is answered, wherever the typing of a step has got to. */
  @Test
  void everyPrefixOfAStepIsAnswered() {
    String step =
        "- {name: a, sql: {query: \"WITH t(k) AS (SELECT 'x') SELECT t.k FROM (t JOIN a-b) x(y)\"}}";
    for (int length = 1; length <= step.length(); length++) {
      assertThat(inSteps(step.substring(0, length) + "‸"))
          .extracting(CompletionItem::getLabel)
          .noneMatch(label -> label.contains("zq0"));
    }
  }

  @Test
  void columnsThatAreNamedByPersonalDataAreLeftOut() {
    String text =
        HEAD.replace(
                "path: customers.json",
                "path: customers.json, columns: [{name: name, tags: [pii]}]")
            + """
          - {name: wide, pivot: {from: customers, groupBy: [id], pivotColumn: name, agg: [count(id)]}}
          - {name: a, where: {from: wide, filter: ‸}}
        """;
    assertThat(names(editor.complete("personal.yaml", text))).isEqualTo("id");
  }

  @Test
  void otherYamlIsLeftAlone() {
    assertThat(editor.complete("compose.yaml", "version: \"3.0\"\nservices: {}\n‸")).isEmpty();
  }

  private static CompletionItem item(List<CompletionItem> items, String label) {
    return items.stream().filter(item -> item.getLabel().equals(label)).findFirst().orElseThrow();
  }
}
