package dev.teckel.internal.openlineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.internal.tools.lineage.RunFacts;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import io.openlineage.client.utils.DatasetIdentifier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The events are read back with the client's own model. */
class OpenLineageTest {
  @TempDir Path folder;

  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "city,amount,kind\nOslo,30,a\nLima,5,b\n");
    Files.writeString(
        folder.resolve("daily.yaml"),
        """
        version: "3.0"
        secrets: {keys: {key: {key: key}}}
        input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
        transformation:
          - {name: kept, where: {from: t, filter: "kind <> '{{secrets.key}}'"}}
          - {name: s, group: {from: kept, by: [city], agg: ["sum(amount / ${BY:1}) as total"]}}
        output: [{name: s, format: json, path: "{{secrets.key}}.json", mode: overwrite}]
        """);
  }

  private int run(String... options) {
    List<String> words = Stream.concat(Stream.of("run", "daily.yaml"), Stream.of(options)).toList();
    Map<String, String> environment =
        Map.of("TECKEL_SECRET__KEY", "hunter2", "OPENLINEAGE_API_KEY", "token");
    return new Command(
            new CommandCall(
                words,
                folder,
                environment,
                InputStream.nullInputStream(),
                said,
                said,
                false,
                Optional.empty()))
        .run();
  }

  private List<OpenLineage.RunEvent> events() throws IOException {
    assertThat(folder.resolve("events.jsonl")).content().doesNotContain("hunter2");
    return Files.readAllLines(folder.resolve("events.jsonl")).stream()
        .map(OpenLineageClientUtils::runEventFromJson)
        .toList();
  }

  private static String describe(List<OpenLineage.InputField> fields) {
    return fields.stream()
        .map(field -> field.getField() + " " + field.getTransformations().get(0).getSubtype())
        .collect(Collectors.joining(", "));
  }

  @Test
  void aRunStartsAndCompletesWithSchemasAndColumnLineage() throws IOException {
    assertThat(run("--openlineage", "events.jsonl")).isZero();
    List<OpenLineage.RunEvent> events = events();
    assertThat(events)
        .extracting(
            event ->
                event.getEventType()
                    + " "
                    + event.getJob().getNamespace()
                    + " "
                    + event.getJob().getName())
        .containsExactly("START teckel daily", "COMPLETE teckel daily");
    assertThat(events.get(1).getRun().getRunId()).isEqualTo(events.get(0).getRun().getRunId());
    OpenLineage.InputDataset input = events.get(1).getInputs().get(0);
    assertThat(input.getNamespace() + " " + input.getName())
        .isEqualTo("file " + folder.resolve("t.csv"));
    OpenLineage.OutputDataset output = events.get(1).getOutputs().get(0);
    assertThat(output.getFacets().getSchema().getFields())
        .extracting(field -> field.getName() + " " + field.getType())
        .containsExactly("city string", "total double");
    OpenLineage.ColumnLineageDatasetFacet lineage = output.getFacets().getColumnLineage();
    assertThat(
            describe(lineage.getFields().getAdditionalProperties().get("total").getInputFields()))
        .isEqualTo("amount AGGREGATION");
    assertThat(describe(lineage.getDataset())).isEqualTo("kind FILTER, city GROUP_BY");
    assertThat(output.getOutputFacets().getOutputStatistics().getRowCount()).isEqualTo(2);
  }

  @Test
  void aFailedRunAndAnInvalidOneBothFailAndADryOneIsSilent() throws IOException {
    assertThat(run("--openlineage", "events.jsonl", "--var", "BY=0")).isEqualTo(1);
    assertThat(run("--openlineage", "events.jsonl", "--var", "BY=(")).isEqualTo(2);
    assertThat(run("--openlineage", "events.jsonl", "--dry-run")).isZero();
    List<OpenLineage.RunEvent> events = events();
    assertThat(events)
        .extracting(event -> event.getEventType().name())
        .containsExactly("START", "FAIL", "START", "FAIL");
    assertThat(events.get(1).getRun().getFacets().getErrorMessage().getMessage())
        .startsWith("E-X-ARITHMETIC: ");
    assertThat(events.get(1).getOutputs().get(0).getFacets().getSchema()).isNotNull();
  }

  @Test
  void aServerGetsTheTokenAndCannotFailTheRun() throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          requests.add(
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization")
                  + " "
                  + OpenLineageClientUtils.runEventFromJson(body).getEventType());
          exchange.sendResponseHeaders(
              exchange.getRequestURI().getPath().equals("/wrong") ? 404 : 201, 0);
          exchange
              .getResponseBody()
              .write(requests.get(requests.size() - 1).getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort();
      assertThat(run("--openlineage", url)).isZero();
      assertThat(requests)
          .containsExactly(
              "/api/v1/lineage Bearer token START", "/api/v1/lineage Bearer token COMPLETE");
      assertThat(run("--openlineage", url + "/wrong?key=swordfish", "--warnings-as-errors"))
          .isZero();
      assertThat(said.toString(StandardCharsets.UTF_8))
          .contains("warning: the OpenLineage event for the run's end was not sent", "404")
          .doesNotContain("Bearer token", "swordfish");
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "kafka://broker", "http://"})
  void aTargetThatCannotTakeEventsStopsTheRunBeforeItStarts(String target) {
    assertThat(run("--openlineage", target)).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t.csv", "daily.yaml");
    assertThat(folder.resolve("t.csv")).content().endsWith("Lima,5,b\n");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      parquet, s3a://me:pw@shop/orders/,                 s3://shop orders,
      orc,     hdfs://node:8020/data/t,                  hdfs://node:8020 /data/t,
      jdbc,    jdbc:postgresql://db/shop?password=pw,    postgres://db:5432 shop.public.orders, public.orders
      jdbc,    jdbc:postgresql://db/shop,                postgres://db:5432 shop.public.orders, Orders
      jdbc,    jdbc:postgresql://db/shop,                postgres://db:5432 shop.sales.Orders, SALES."Orders"
      jdbc,    jdbc:postgresql://db/shop?currentSchema=s, postgres://db:5432 shop.s.orders, orders
      jdbc,    jdbc:postgresql://db/shop,                postgres://db:5432 shop.s.orders, shop.s.orders
      """)
  void dataElsewhereIsNamedByConventionAndWithoutItsLogin(
      String format, String path, String expected, String table) {
    DataEndpoint endpoint =
        new DataEndpoint(
            new Origin("t", Span.NONE),
            format,
            path,
            format.equals("jdbc") ? Map.of("dbtable", table) : Map.of(),
            false);
    DatasetIdentifier name =
        DatasetNames.of(new RunFacts.Located(endpoint, Optional.empty(), path));
    assertThat(name.getNamespace() + " " + name.getName()).isEqualTo(expected);
  }
}
