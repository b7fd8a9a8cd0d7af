package dev.teckel.internal.formats;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.Vacuuming;
import dev.teckel.internal.duckdb.DuckDbProvider;
import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.runtime.output.sink.Sinks;
import dev.teckel.model.InputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sinks and rows on DuckDB, for tests that take them through the contract by hand. */
final class Workbench<F> {
  interface Work {
    void on(Workbench<?> bench) throws Exception;
  }

  private final Backend<F> backend;
  private final BackendContext context;

  private Workbench(Backend<F> backend, BackendContext context) {
    this.backend = backend;
    this.context = context;
  }

  /** Does some work within a run, which is the only source of a context. */
  static void use(Fixture fixture, Work work) {
    BackendProvider lending =
        new BackendProvider() {
          @Override
          public String name() {
            return "duckdb";
          }

          @Override
          public Backend<?> open(BackendContext context) {
            Backend<?> backend = new DuckDbProvider().open(context);
            try {
              work.on(new Workbench<>(backend, context));
            } catch (Exception failure) {
              throw new AssertionError(failure);
            }
            return backend;
          }
        };
    String unused = Fixture.mode("overwrite", Fixture.at("csv", "unused.csv"));
    fixture.job(Fixture.pipeline(fixture.ids(1), unused)).backend(lending).build().run();
  }

  /** The sink of an output, as a run of its own would have it. */
  Sink sink(String output) {
    return sinks().open(parse(Fixture.at("csv", "a.csv"), output).outputs().get(0), List.of());
  }

  OutputRows rows(String input) {
    Pipeline pipeline = parse(input, Fixture.at("csv", "a.csv"));
    InputSource source = pipeline.inputs().get(0);
    String path = context.baseDirectory().resolve(source.path()).toString();
    return sinks().rows(backend.readInput(source.withPath(path)), pipeline.outputs().get(0));
  }

  /** The names of the files that a vacuum removes from a table. */
  Set<String> vacuum(String table, Optional<Duration> retention, boolean dryRun) {
    InputSource input = parse(table, Fixture.at("csv", "a.csv")).inputs().get(0);
    return ((Vacuuming) RunConnectors.of(context).connector("delta", input.origin()))
        .vacuum(input, retention, dryRun)
        .files()
        .keySet();
  }

  private Sinks<F> sinks() {
    return new Sinks<>(backend, context, Optional.of(RunConnectors.of(context)));
  }

  private static Pipeline parse(String input, String output) {
    return PipelineParser.parse(
            List.of(new Document("p.yaml", "version: \"3.0\"\n" + Fixture.pipeline(input, output))),
            new ParseOptions(
                Map.of(), Map.of(), (alias, scope, key) -> Optional.empty(), new CatalogueCalls()))
        .pipeline();
  }
}
