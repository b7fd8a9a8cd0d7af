package dev.teckel.api;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.BackendProvider;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.source.Source;
import dev.teckel.model.type.StructType;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** The embedded engine behind the four abstract methods, so that the defaults of the others run. */
record PlainBackend<F>(Backend<F> engine, Provider provider) implements Backend<F> {
  /** Opens such backends, and counts their writes. */
  static final class Provider implements BackendProvider {
    final AtomicInteger writes = new AtomicInteger();
    private final boolean knowsSchemas;

    Provider(boolean knowsSchemas) {
      this.knowsSchemas = knowsSchemas;
    }

    @Override
    public String name() {
      return "plain";
    }

    @Override
    public Backend<?> open(BackendContext context) {
      BackendProvider embedded =
          ServiceLoader.load(BackendProvider.class).stream()
              .map(ServiceLoader.Provider::get)
              .filter(found -> found.name().equals("duckdb"))
              .findFirst()
              .orElseThrow();
      return new PlainBackend<>(embedded.open(context), this);
    }
  }

  @Override
  public String name() {
    return provider.name();
  }

  @Override
  public F readInput(InputSource input) {
    return engine.readInput(input);
  }

  @Override
  public F apply(Source source, Map<String, F> inputs) {
    return engine.apply(source, inputs);
  }

  @Override
  public void writeOutput(F frame, OutputSource output) {
    provider.writes.incrementAndGet();
    engine.writeOutput(frame, output);
  }

  @Override
  public StructType schema(F frame) {
    return provider.knowsSchemas ? engine.schema(frame) : Backend.super.schema(frame);
  }

  @Override
  public void close() {
    engine.close();
  }
}
