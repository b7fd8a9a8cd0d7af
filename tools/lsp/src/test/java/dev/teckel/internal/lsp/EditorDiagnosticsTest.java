package dev.teckel.internal.lsp;

import static dev.teckel.internal.lsp.TestEditor.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Component;
import dev.teckel.api.ComponentContext;
import dev.teckel.api.Teckel;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.internal.tools.survey.Validation;
import dev.teckel.model.source.AssetRef;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorDiagnosticsTest {
  private static final String SECRET = "hunter2-hunter2";
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  @TempDir Path folder;
  private TestEditor editor;

  /** A document names it as a transformer and as a reader. */
  public static final class Named implements Component, ConnectorProvider {
    public Named() {
      LOADED.set(true);
    }

    @Override
    public String name() {
      return "named";
    }

    @Override
    public AssetRef apply(ComponentContext context) {
      throw new AssertionError();
    }

    @Override
    public Connector open(ConnectorContext context) {
      throw new AssertionError();
    }
  }

  @BeforeEach
  void start() throws IOException {
    editor =
        new TestEditor(
            folder, Map.of("TECKEL_SECRET__KEY", SECRET), "--var", "GIVEN=amount", "--env", "prod");
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  private static String summary(Diagnostic found) {
    return found.getSeverity()
        + " "
        + found.getMessage().getLeft().lines().findFirst().orElseThrow();
  }

  private static String marked(String text, Diagnostic found) {
    Range range = found.getRange();
    return text.lines()
        .toList()
        .get(range.getStart().getLine())
        .substring(range.getStart().getCharacter(), range.getEnd().getCharacter());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  - {name: a, where: {from: orders, filter: amount > 1}}",
        "  - {name: a, where: {from: orders, filter: amont > 1}}",
        "  - {name: a, where: {from: order, filter: amount >}}\n  - {name: b}",
        "  - {name: a, where: {from: orders",
        "  - {name: a, where: {from: orders, filter: amount > 1}}\nquality: [{suite: s, target: a, checks: [{type: completeness, column: nope}]}]",
        "  - {name: a, sql: {dialect: native, views: [orders], query: SELECT nope FROM orders}}",
        "  - {name: a, sql: {query: 'WITH RECURSIVE r(n) AS (SELECT id FROM orders UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT m FROM r'}}",
        "  - {name: p, pivot: {from: orders, groupBy: [id], pivotColumn: day, agg: [sum(amount)]}}\n  - {name: a, select: {from: p, columns: [amount]}}",
        "  - {name: c, custom: {from: orders, component: snakeCaseColumns}}\n  - {name: a, select: {from: c, columns: [unit_prize]}}",
        "  - {name: a, orderBy: {from: mixed, columns: [n]}}",
        "  - {name: a, select: {from: declared, columns: [k, nope]}}",
        "  - {name: a, select: {from: absent, columns: [nope]}}",
      })
  void theyAreThoseOfValidate(String steps) throws IOException {
    editor.write("mixed.csv", "n\n" + "10\n9\n".repeat(100) + "n/a\n");
    String text =
        HEAD.replace(
                "output:\n",
                """
          - {name: mixed, format: csv, path: mixed.csv, options: {header: true, inferSchema: true}}
          - {name: declared, format: csv, path: later.csv, options: {schema: k long}}
          - {name: absent, format: csv, path: absent.csv}
        output:
          - {name: a, format: csv, path: a.csv, options: {dateFormat: dd.MM.yyyy}}
        """)
            + steps;
    List<String> shown =
        editor.diagnostics("p.yaml", text).stream().map(EditorDiagnosticsTest::summary).toList();
    Validation validation =
        Validation.of(
            new ToolContext(
                () -> Teckel.job().document("p.yaml", text).baseDirectory(editor.folder),
                new Cancellation()),
            Reach.LOCAL);
    Map<String, String> severities =
        Map.of("ERROR", "Error ", "WARNING", "Warning ", "NOTE", "Information ");
    assertThat(shown)
        .isNotEmpty()
        .containsExactlyElementsOf(
            validation.diagnostics().stream()
                .map(said -> severities.get(said.level().name()) + said.message())
                .toList());
  }

  @Test
  void rangesCountUtf16UnitsWhateverEndsTheLines() {
    String text =
        (HEAD + "  - {name: a, where: {from: orders, filter: \"'😀😀' = `a😀`\"}}\n")
            .replace("\n", "\r\n");
    assertThat(editor.diagnostics("p.yaml", text))
        .singleElement()
        .satisfies(
            found -> {
              assertThat(marked(text, found)).isEqualTo("`a😀`");
              assertThat(found.getCode().getLeft()).isEqualTo("E-COL-001");
            });
  }

  @Test
  void anIncludedFileBelongsToItsPipelineAndUnsavedTextWins() throws IOException {
    editor.write("jobs/p.yaml", HEAD + "include: [../my models/*]\n");
    editor.write("my models/a.sql", "SELECT id AS k FROM orders");
    editor.write(
        "my models/b.yaml", "transformation: [{name: b, select: {from: a, columns: [k]}}]");
    String query = "SELECT\n  amont FROM orders";
    assertThat(editor.diagnostics("my models/a.sql", query))
        .extracting(found -> marked(query, found))
        .contains("amont");
    assertThat(editor.diagnostics("my models/a.sql", "SELECT id FROM orders")).isEmpty();
    assertThat(summary(editor.await("my models/b.yaml", found -> !found.isEmpty()).get(0)))
        .contains("`k`");
    editor.discard("my models/a.sql");
    editor.await("my models/b.yaml", List::isEmpty);
  }

  @Test
  void aFileJoinsThePipelineWhenItsIncludeIsTyped() throws IOException {
    editor.write("a.sql", "");
    assertThat(editor.diagnostics("a.sql", "SELECT nope FROM orders")).isEmpty();
    editor.type("p.yaml", HEAD + "include: a.sql\n");
    editor.await("a.sql", found -> found.size() == 1);
    editor.type("p.yaml", HEAD);
    editor.await("a.sql", List::isEmpty);
  }

  @Test
  void anErrorInAFunctionLeadsToItsCall() {
    String text =
        HEAD
            + "  - {name: a, select: {from: customers, columns: [half(address)]}}\nfunctions: {half: x -> x / 2}";
    Diagnostic found = editor.diagnostics("p.yaml", text).get(0);
    assertThat(found.getRange().getStart().getLine()).isEqualTo(8);
    assertThat(found.getRelatedInformation().get(0).getLocation().getRange().getStart())
        .isEqualTo(new Position(7, 50));
  }

  @Test
  void unsetVariablesAreNotesAndHideNoError() {
    String text =
        HEAD
            + """
          - {name: a, where: {from: orders, filter: "${GIVEN} > ${FLOOR} AND day = '${DAY}' AND id = {{secrets.other}}"}}
          - {name: b, limit: {from: a, count: ${ROWS}}}
          - {name: c, select: {from: b, columns: [nope]}}
        secrets: {keys: {other: {key: other}}}
        """;
    assertThat(editor.diagnostics("p.yaml", text))
        .extracting(found -> found.getSeverity() + " " + marked(text, found))
        .containsExactly(
            "Warning nope", "Information ${FLOOR}", "Information ${DAY}", "Information ${ROWS}");
  }

  @Test
  void theChosenEnvironmentCounts() {
    String text =
        HEAD
            + "  - {name: a, select: {from: orders, columns: [\"${C}\"]}}\nenvironments: {dev: {C: id}, prod: {C: nope}}";
    assertThat(editor.diagnostics("p.yaml", text))
        .singleElement()
        .satisfies(found -> assertThat(summary(found)).contains("`nope`"));
  }

  @Test
  void aChangedInputIsReadAgainAlsoIfItIsLarge() throws IOException {
    assertThat(
            editor.diagnostics(
                "p.yaml", HEAD + "  - {name: a, select: {from: orders, columns: [fresh]}}"))
        .hasSize(1);
    editor.write("orders.csv", "id,fresh\n" + "1,abc\n".repeat(400_000));
    editor.await("p.yaml", List::isEmpty);
  }

  @Test
  void itRunsCallsLoadsWritesAndRevealsNothing() throws IOException {
    editor.write("bad.csv", "a,b\n1,2\n3\n");
    try (ServerSocketChannel listener =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      listener.configureBlocking(false);
      String text =
          """
          version: "3.0"
          secrets: {keys: {key: {key: key}}}
          hooks: {preExecution: [{name: h, command: touch hooked}]}
          config:
            notifications: {onFailure: [{channel: webhook, url: "SERVER/failed"}]}
            components: {transformers: [{name: named, class: CLASS}], readers: [{name: named, class: CLASS}]}
          input:
            - {name: bad, format: csv, path: bad.csv, options: {header: true, mode: DROPMALFORMED, badRecordsPath: rejected.json}}
            - {name: web, format: csv, path: "SERVER/a.csv", options: {schema: n long}}
            - {name: own, format: named, path: bad.csv}
          transformation:
            - {name: called, enrich: {from: bad, keyColumn: a, url: "SERVER/x", responseColumn: r}}
            - {name: custom, custom: {from: bad, component: named}}
            - {name: levels, sql: {query: "WITH RECURSIVE r(n) AS (SELECT n FROM web UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM r"}}
            - {name: shown, description: "{{secrets.key}}", select: {from: called, columns: ["'{{secrets.key}}'", "1 as `{{secrets.key}}`"]}}
            - {name: last, where: {from: sh‸own, filter: nope}}
          output: [{name: last, format: csv, path: out.csv}]
          """
              .replace("SERVER", "http://127.0.0.1:" + listener.socket().getLocalPort())
              .replace("CLASS", Named.class.getName());
      assertThat(
              editor.diagnostics("p.yaml", text).stream()
                  .map(found -> found.getMessage().getLeft())
                  .toList()
                  .toString())
          .contains("`nope`", "`custom`", "`own`")
          .doesNotContain(SECRET);
      assertThat(editor.hover("p.yaml", text)).contains("`shown`").doesNotContain(SECRET);
      assertThat(listener.accept()).isNull();
    }
    assertThat(LOADED).isFalse();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("orders.csv", "customers.json", "bad.csv");
  }

  @Test
  void filesThatAreNoPipelinesGetNone() {
    assertThat(editor.diagnostics("compose.yaml", "version: \"3.0\"\nservices: [")).isEmpty();
    assertThat(editor.diagnostics("vars.yaml", "version: 1\ninput: a.csv")).isEmpty();
    assertThat(editor.diagnostics("relay.yaml", "input:\n  a: 1\noutput:\n  b: 2")).isEmpty();
    assertThat(editor.diagnostics("overlay.yaml", "output: [{name: a}]")).isEmpty();
    assertThat(editor.diagnostics("overlay.yaml", "output: [{name: a}")).hasSize(1);
  }

  @Test
  void whatAProjectTakesForAPipelineIsJudgedAsOne() {
    assertThat(editor.diagnostics("slip.yaml", "{version: '3.0', inputs: [], outputs: []}"))
        .isNotEmpty();
  }

  @Test
  void exitWithoutShutdownIsAFailure() {
    editor.server.exit();
    assertThat(TestEditor.answer(editor.status)).isEqualTo(1);
  }

  @Test
  void exitAfterShutdownIsOrderly() {
    TestEditor.answer(editor.server.shutdown());
    editor.server.exit();
    assertThat(TestEditor.answer(editor.status)).isZero();
  }
}
