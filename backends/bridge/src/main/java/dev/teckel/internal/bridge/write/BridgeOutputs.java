package dev.teckel.internal.bridge.write;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.bridge.Statements;
import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.execution.FileLines;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.read.parquet.ParquetMarks;
import dev.teckel.internal.files.write.TypedNames;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.emulate.WrittenText;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Has the child write a query to a staging path. */
public final class BridgeOutputs {
  private final Statements statements;
  private final boolean marksParquet;
  private final BackendContext context;

  public BridgeOutputs(Statements statements, boolean marksParquet, BackendContext context) {
    this.context = context;
    this.marksParquet = marksParquet;
    this.statements = statements;
  }

  /** Gives the number of rows. */
  public long write(Query query, StructType schema, OutputSource output) {
    Origin origin = output.origin();
    WriteOptions options = WriteOptions.of(output);
    List<Integer> positions = options.fileColumns(schema, origin);
    StructType fields = options.fileSchema(schema, origin);
    List<Symbol> values = positions.stream().map(query.columns()::get).toList();
    // Marking also removes Arrow's schema, whose large strings delta-rs refuses as a map's keys.
    boolean unmarked =
        !marksParquet
            && !options.format().isText()
            && TypeTrees.holds(
                fields, type -> ParquetMarks.isMarked(type) || type instanceof MapType);
    List<Integer> keys = options.partitionColumns(schema, origin);
    List<Scalar> content = content(values, fields, options, origin);
    if (unmarked) {
      content = content.stream().map(BridgeOutputs::bare).toList();
    }
    StructType written =
        unmarked
            ? TypeTrees.structOf(
                fields.fields(),
                StructType.Field::name,
                field -> bare(new Symbol(field.type())).type())
            : fields;
    List<Scalar> keyed = new ArrayList<>(content);
    keys.forEach(key -> keyed.add(WrittenText.plain(false).value(query.columns().get(key))));
    Path target = Path.of(output.path());
    Path folder = target.resolveSibling("parts-" + UUID.randomUUID());
    try {
      Files.createDirectories(folder);
      List<PartFile> parts =
          write(
              projected(query.plan(), keyed), sink(written, options, folder, keys.size()), origin);
      if (parts.isEmpty()) {
        // Without a file, a reader would know nothing of the columns.
        Plan nothing = Plan.Values.none(query.columns().stream().distinct().toList());
        parts = write(projected(nothing, content), sink(written, options, folder, 0), origin);
      }
      for (int i = 0; i < parts.size(); i++) {
        if (unmarked) {
          ParquetMarks.add(parts.get(i).path(), fields);
        }
        List<String> names = keys.stream().map(schema.names()::get).toList();
        Path file = options.isFolder() ? parts.get(i).place(target, names, i, options) : target;
        parts.get(i).moveTo(file, options, context);
      }
      Disk.deleteTree(folder);
      return parts.stream().mapToLong(PartFile::rows).sum();
    } catch (TeckelException failure) {
      Optional<String> reason =
          failure.getCause() instanceof EngineFailure cause
              ? cause.refusedWrite()
              : Optional.empty();
      throw reason.isPresent()
          ? WriteFailure.of(origin, output.path(), reason.get(), failure)
          : failure;
    } catch (IOException failure) {
      throw WriteFailure.of(origin, output.path(), WriteFailure.reason(failure), failure);
    }
  }

  private static List<Scalar> content(
      List<Symbol> values, StructType fields, WriteOptions options, Origin origin) {
    return switch (options.format()) {
      case CSV -> List.of(FileLines.of(options, origin).line(options.csv(), values));
      case JSON -> List.of(FileLines.of(options, origin).object(fields.names(), values));
      case PARQUET, AVRO, ORC, EXCEL -> {
        TypedNames.requireDistinct(fields, origin);
        yield List.copyOf(values);
      }
    };
  }

  /** The same value with its times as longs and its variants as strings. */
  private static Scalar bare(Scalar value) {
    return Texts.written(
        value,
        ParquetMarks::isMarked,
        part -> part.type() == SimpleType.TIME ? Times.micros(part) : Texts.of(part));
  }

  /** A final sort stays final, so that no engine takes it for one that nothing observes. */
  private static Query projected(Plan plan, List<Scalar> values) {
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    List<Symbol> columns = new ArrayList<>();
    for (Scalar value : values) {
      Symbol column = value instanceof Symbol plain ? plain : new Symbol(value.type());
      columns.add(column);
      if (!column.equals(value)) {
        computed.put(column, value);
      }
    }
    if (computed.isEmpty()) {
      return new Query(plan, columns);
    }
    List<Symbol> kept =
        columns.stream().filter(column -> !computed.containsKey(column)).distinct().toList();
    if (plan instanceof Plan.Sort sort && sort.ordinal().isEmpty()) {
      List<Symbol> withKeys =
          Stream.concat(kept.stream(), SortKey.symbols(sort.keys()).stream()).distinct().toList();
      return new Query(
          new Plan.Sort(
              new Plan.Project(sort.input(), withKeys, computed), sort.keys(), Optional.empty()),
          columns);
    }
    return new Query(new Plan.Project(plan, kept, computed), columns);
  }

  private static Map<String, Object> sink(
      StructType fields, WriteOptions options, Path folder, int keys) {
    Map<String, Object> sink = new HashMap<>(Map.of("folder", folder.toString(), "keys", keys));
    if (options.format().isText()) {

      sink.put("format", "lines");
      sink.put("lineEnd", options.text().lineEnd());
      sink.put("header", options.header(fields));
    } else {
      sink.put("format", "parquet");
      sink.put("names", fields.names());
      sink.put(
          "types", fields.fields().stream().map(field -> WireTypes.exactly(field.type())).toList());
      sink.put("codec", options.codec().toString());
    }
    return sink;
  }

  private List<PartFile> write(Query query, Map<String, Object> sink, Origin origin) {
    return Wire.list(statements.run("write", query, Map.of("sink", sink), Optional.of(origin)))
        .stream()
        .map(Wire::map)
        .map(
            part ->
                new PartFile(
                    Path.of(Wire.string(part.get("path"))),
                    Wire.number(part.get("rows")),
                    Wire.list(part.get("keys"))))
        .toList();
  }
}
