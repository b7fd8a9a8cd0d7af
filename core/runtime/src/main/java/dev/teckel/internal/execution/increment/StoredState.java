package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Checkpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The checkpoint of one destination: the files that it has, and those that this run makes. */
final class StoredState {
  private static final String INDEX = "index-";

  private final Increments.Target target;
  private final PlanRuns runs;
  private final RunConnectors connectors;
  private final Map<String, Path> added = new ConcurrentHashMap<>();

  StoredState(Increments.Target target, PlanRuns runs, RunConnectors connectors) {
    this.target = target;
    this.runs = runs;
    this.connectors = connectors;
  }

  /** Fails with an {@link IllegalArgumentException} if there is one that cannot be read. */
  Optional<State> index() {
    if (target.checkpoint().isEmpty()) {
      return Optional.empty();
    }
    Set<String> names = target.checkpoint().get().names();
    String name =
        names.stream()
            .filter(each -> each.startsWith(INDEX))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("its index is missing"));
    State state;
    try (InputStream bytes = new GZIPInputStream(Files.newInputStream(fetch(name, false)))) {
      state = StateJson.read(new String(bytes.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException failure) {
      throw new IllegalArgumentException("its index is damaged", failure);
    } catch (TeckelException unreached) {
      if (!target.afresh()) {
        throw unreached;
      }
      throw new IllegalArgumentException("its index is missing", unreached);
    }
    if (!names.containsAll(state.files())) {
      throw new IllegalArgumentException("some of its files are missing");
    }
    return Optional.of(state);
  }

  /** Whether the destination is as the commit of its checkpoint left it. */
  boolean isCurrent() {
    return target.checkpoint().filter(Checkpoint.Stored::isCurrent).isPresent();
  }

  /** Writes rows to a new file, and gives its name. */
  String add(Relation rows) {
    return add(rows, newName());
  }

  String add(Relation rows, String name) {
    Path file = scratch(name + ".parquet");
    List<Symbol> symbols = rows.columns().symbols();
    runs.write(rows.showing(numbered(symbols)), target.output().origin(), file);
    added.put(name, file);
    return name;
  }

  /** The rows of some files, in order. */
  Relation read(List<String> names, List<DataType> types) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    types.forEach(type -> positions.put(new Symbol(type), positions.size()));
    List<Column> columns = numbered(List.copyOf(positions.keySet()));
    InputTable table =
        runs.open(
            target.output().origin(),
            new Columns(columns, "").schema(),
            names.stream().map(name -> fetch(name, true)).toList());
    Symbol ordinal = Symbol.ordinal();
    return Relation.of(
        new Plan.Scan(table, positions, Optional.of(ordinal)),
        columns,
        List.of(SortKey.ascending(ordinal)));
  }

  static List<Column> numbered(List<Symbol> symbols) {
    return IntStream.range(0, symbols.size())
        .mapToObj(i -> Column.of("c" + i, symbols.get(i)))
        .toList();
  }

  static Relation relation(Query query) {
    return Relation.of(query.plan(), numbered(query.columns()), List.of());
  }

  /** Whether a file gives values of this type back as they were. */
  static boolean holds(DataType type) {
    return !TypeTrees.holds(
        type,
        part ->
            part.isInterval()
                || part == SimpleType.NULL
                || part == SimpleType.VARIANT
                || (part instanceof StructType struct
                    && (struct.fields().isEmpty()
                        || struct.names().contains("")
                        || !Names.caseless(struct.names()).equals(struct.names()))));
  }

  /** The checkpoint with this index, and the files that it names. */
  Checkpoint next(State state) {
    String name = INDEX + newName();
    Path index = scratch(name);
    try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(index))) {
      bytes.write(StateJson.write(state).getBytes(StandardCharsets.UTF_8));
    } catch (IOException failure) {
      throw failed(failure);
    }
    Map<String, Path> files = new LinkedHashMap<>(added);
    Set<String> kept = state.files();
    files.keySet().retainAll(kept);
    kept.removeAll(files.keySet());
    files.put(name, index);
    return new Checkpoint(files, kept);
  }

  static String newName() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  private Path scratch(String name) {
    try {
      return connectors.staging().folder(target.output()).resolve(name);
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private synchronized Path fetch(String name, boolean forEngine) {
    try {
      Path own = added.get(name);
      if (own != null) {
        return own;
      }
      Checkpoint.Stored stored = target.checkpoint().orElseThrow();
      return forEngine ? stored.data(name) : stored.fetch(name);
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private TeckelException failed(IOException failure) {
    return TeckelException.failed(
        SinkErrors.problem(
                target.output(),
                ErrorCode.PATH,
                "cannot reach its state: " + WriteFailure.reason(failure))
            .withHelp(
                "if another run was writing it, run again; if the state is damaged, run with `--full-refresh`"),
        failure);
  }
}
