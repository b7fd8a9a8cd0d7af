package dev.teckel.internal.server.session;

import dev.teckel.backend.Backend;
import dev.teckel.internal.protocol.json.ModelJson;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.server.policy.Refusal;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The frames of one session, by handle. Each method is one call to the backend. */
public final class SessionFrames<F> {
  /** A fetch is for small results. Teckel's own largest is the keys of an {@code enrich}. */
  private static final int MOST_ROWS = 1_000_000;

  private final Backend<F> backend;
  private final RunContext context;
  private final String engine;
  private final Policy policy;
  private final Allotment allotment;
  private final Map<String, F> frames = new ConcurrentHashMap<>();
  private final Map<String, Rows> tables = new ConcurrentHashMap<>();
  private final List<InputSource> inputs = Collections.synchronizedList(new ArrayList<>());
  private @Nullable TeckelException failedCheck;

  SessionFrames(
      Backend<F> backend, RunContext context, String engine, Policy policy, Allotment allotment) {
    this.backend = backend;
    this.context = context;
    this.engine = engine;
    this.policy = policy;
    this.allotment = allotment;
  }

  public String read(InputSource input) {
    policy.admit(input.origin(), input.format(), input.path(), input.options(), engine);
    allotment.takeText(input.toString().length());
    InputSource located =
        Location.of(input).isLocal()
            ? input.withPath(context.workspace().resolve(input.path(), input.origin()).toString())
            : input;
    String handle = keep(input.origin(), () -> backend.readInput(located));
    inputs.add(located);
    return handle;
  }

  public String apply(String sourceJson, String asset, Map<String, String> handles) {
    Source step = SourceJson.read(sourceJson, asset, handles.keySet());
    allotment.takeText(sourceJson.length());
    return apply(step, handles);
  }

  private String apply(Source step, Map<String, String> handles) {
    policy.admit(step, engine);
    Map<String, F> sources = new HashMap<>();
    for (AssetRef source : step.dependencies()) {
      String handle = handles.get(source.name());
      if (handle == null) {
        throw TeckelException.invalid(
            Diagnostic.error(
                    ErrorCode.UNKNOWN_ASSET,
                    "asset `"
                        + step.name()
                        + "` reads `"
                        + source.name()
                        + "`, which is not among its `input_handles`")
                .at(source.span()));
      }
      sources.put(source.name(), frame(handle));
    }
    return keep(step.origin(), () -> backend.apply(step, sources));
  }

  public String share(String handle) {
    F frame = frame(handle);
    allotment.takeHandles(1);
    return keep(backend.share(frame));
  }

  public StructType schema(String handle) {
    return backend.schema(frame(handle));
  }

  public Rows fetch(String handle, int limit) {
    if (limit < 0 || limit > MOST_ROWS) {
      throw new Refusal(
          Refusal.Reason.FULL,
          "a fetch may ask for " + MOST_ROWS + " rows; write an output instead");
    }
    return backend.fetch(frame(handle), limit);
  }

  public long count(String handle) {
    Source total =
        SourceJson.parse(
            Map.of("select", Map.of("from", "source", "columns", List.of("count(*)"))),
            "rows",
            Set.of("source"));
    return (Long)
        Objects.requireNonNull(
            fetch(apply(total, Map.of("source", handle)), 1).values().get(0).get(0));
  }

  public Optional<String> explain(String handle) {
    return backend.explain(frame(handle));
  }

  public void addRows(String table, String rowsJson) {
    allotment.takeText((long) table.length() + rowsJson.length());
    Rows piece = ModelJson.PLAIN.read("rows_json", rowsJson, Rows.class);
    if (!tables.containsKey(table)) {
      allotment.takeHandles(1);
    }
    tables.merge(
        table,
        piece,
        (earlier, later) ->
            new Rows(
                earlier.schema(),
                Stream.concat(earlier.values().stream(), later.values().stream()).toList()));
  }

  public String lookup(
      Origin origin, String handle, ColumnName key, String table, boolean dropUnmatched) {
    F frame = frame(handle);
    Rows rows = tables.remove(table);
    if (rows == null) {
      throw new Refusal(Refusal.Reason.NOT_FOUND, "table not found");
    }
    return keep(origin, () -> backend.lookup(origin, frame, key, rows, dropUnmatched));
  }

  public void prepare(List<String> handles) {
    backend.prepare(handles.stream().map(this::frame).toList());
  }

  /** A backend runs each check once, so a failure is kept: a second try must not pass. */
  public synchronized void verify() {
    if (failedCheck != null) {
      throw failedCheck;
    }
    try {
      backend.verify();
    } catch (TeckelException e) {
      failedCheck = e;
      throw e;
    }
  }

  List<InputSource> inputs() {
    return List.copyOf(inputs);
  }

  F frame(String handle) {
    F frame = frames.get(handle);
    if (frame == null) {
      throw new Refusal(Refusal.Reason.NOT_FOUND, "handle not found");
    }
    return frame;
  }

  private String keep(Origin origin, Supplier<F> making) {
    allotment.takeHandles(1);
    return keep(Failures.blaming(backend, origin, making));
  }

  private String keep(F frame) {
    String handle = UUID.randomUUID().toString();
    frames.put(handle, frame);
    return handle;
  }
}
