package dev.teckel.internal.formats;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.duckdb.DuckDbProvider;
import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.parser.Document;
import dev.teckel.internal.parser.ParseOptions;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.runtime.output.Sinks;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sinks of a run that does nothing else, for tests of their contract. */
final class SinkTrial<F> {
  interface Steps {
    void take(SinkTrial<?> trial) throws Exception;
  }

  /** A sink that has been described. */
  record Opened(OutputSource output, Sink sink, Sink.Status status) {}

  private final Fixture fixture;
  private final Backend<F> backend;
  private final BackendContext context;

  private SinkTrial(Fixture fixture, Backend<F> backend, BackendContext context) {
    this.fixture = fixture;
    this.backend = backend;
    this.context = context;
  }

  /** A run is the only source of a context. */
  static void run(Fixture fixture, Steps steps) {
    BackendProvider trying =
        new BackendProvider() {
          @Override
          public String name() {
            return "duckdb";
          }

          @Override
          public Backend<?> open(BackendContext context) {
            Backend<?> backend = new DuckDbProvider().open(context);
            try {
              steps.take(new SinkTrial<>(fixture, backend, context));
            } catch (Exception failure) {
              throw new AssertionError(failure);
            }
            return backend;
          }
        };
    fixture
        .job(Fixture.pipeline(fixture.ids(1), Fixture.at("csv", "unused.csv")))
        .backend(trying)
        .build()
        .run();
  }

  private static Pipeline parse(String input, String output) {
    return PipelineParser.parse(
            List.of(new Document("p.yaml", "version: \"3.0\"\n" + Fixture.pipeline(input, output))),
            new ParseOptions(
                Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), new CatalogueCalls()))
        .pipeline();
  }

  private Sinks<F> sinks() {
    return new Sinks<>(backend, context, Optional.of(RunConnectors.of(context)));
  }

  Opened open(String place) throws IOException {
    OutputSource output = parse(Fixture.at("csv", "unused.csv"), place).outputs().get(0);
    Sink sink = sinks().open(output, List.of());
    return new Opened(output, sink, sink.describe());
  }

  OutputRows rows(Opened target, long... ids) {
    InputSource input = parse(fixture.ids(ids), Fixture.at("csv", "unused.csv")).inputs().get(0);
    return sinks()
        .rows(
            backend.readInput(input.withPath(fixture.folder.resolve(input.path()).toString())),
            target.output());
  }

  static void commit(Opened target, OutputRows rows, CommitRequest request) throws IOException {
    try {
      target.sink().stage(rows);
      target.sink().prepare(request);
      target.sink().commit(request);
    } finally {
      target.sink().abort();
    }
  }
}
