package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.duckdb.DuckDbProvider;
import dev.teckel.internal.job.CatalogueCalls;
import dev.teckel.internal.parser.PipelineParser;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.internal.runtime.output.sink.Sinks;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract's state and versions, on the sink of each store. */
class SinkStateIT extends StoreFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "file",
        "folder",
        "delta",
        "sqlite",
        "postgres",
        "s3 file",
        "s3 folder",
        "s3 delta"
      })
  void aCommitKeepsItsStateWithItsRowsOrNeither(String store) {
    Pipeline pipeline =
        PipelineParser.parse(
                List.of(
                    new Document(
                        "p.yaml",
                        "version: \"3.0\"\n" + pipeline(ids(1), mode("append", in(store))))),
                new ParseOptions(
                    Map.of(),
                    Map.of(),
                    (alias, scope, key) -> Optional.empty(),
                    new CatalogueCalls()))
            .pipeline();
    // A run is the only source of a context.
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
              new Trial<>(backend, context, pipeline).run();
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
            return backend;
          }
        };
    job(pipeline(ids(1), at("csv", "unused.csv"))).backend(trying).build().run();
    assertThat(idsIn(in(store))).containsExactly(1L, 1L);
  }

  private final class Trial<F> {
    private final Backend<F> backend;
    private final BackendContext context;
    private final OutputSource output;
    private final F frame;

    Trial(Backend<F> backend, BackendContext context, Pipeline pipeline) {
      this.backend = backend;
      this.context = context;
      output = pipeline.outputs().get(0);
      InputSource input = pipeline.inputs().get(0);
      frame = backend.readInput(input.withPath(folder.resolve(input.path()).toString()));
    }

    void run() throws IOException {
      commit(open(), Map.of("position", "a b\n%é", "other", "kept"));
      Described late = open();
      assertThat(late.status().state()).contains(Map.of("position", "a b\n%é", "other", "kept"));
      commit(open(), Map.of("position", "2"));
      assertThatThrownBy(() -> commit(late, Map.of("position", "3")))
          .hasMessageMatching("(?s).*changed (since|it during) this run.*");
      assertThat(open().status().state()).contains(Map.of("position", "2", "other", "kept"));
      sinks().open(output, List.of()).removeState(Set.of("other"));
      assertThat(open().status().state()).contains(Map.of("position", "2"));
    }

    private Sinks<F> sinks() {
      return new Sinks<>(backend, context, Optional.of(RunConnectors.of(context)));
    }

    private Described open() throws IOException {
      Sink sink = sinks().open(output, List.of());
      return new Described(sink, sink.describe());
    }

    private void commit(Described seen, Map<String, String> state) throws IOException {
      CommitRequest request = new CommitRequest(Optional.of(seen.status().version()), state);
      try {
        seen.sink().stage(sinks().rows(frame, output));
        seen.sink().prepare(request);
        seen.sink().commit(request);
      } finally {
        seen.sink().abort();
      }
    }
  }

  private record Described(Sink sink, Sink.Status status) {}
}
