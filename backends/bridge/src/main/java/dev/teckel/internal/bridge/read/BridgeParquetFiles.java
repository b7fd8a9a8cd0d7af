package dev.teckel.internal.bridge.read;

import static dev.teckel.internal.plan.scalar.Composites.anyOf;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.bridge.Statements;
import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.parquet.Annotation;
import dev.teckel.internal.files.read.parquet.Leaf;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.files.read.parquet.ParquetInspector;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Looks into Parquet files with the engine's reader. */
record BridgeParquetFiles(Statements statements, PythonSession session)
    implements ParquetInspector {

  @Override
  public List<List<StoredColumn>> describe(
      Origin origin, List<InputFile> files, List<ParquetFooter> footers) {
    return IntStream.range(0, files.size())
        .mapToObj(i -> describe(origin, files.get(i), footers.get(i)))
        .toList();
  }

  /** Polars has no unit of seconds, and keeps every time of day in nanoseconds. */
  @Override
  public boolean keepsCount(Leaf leaf) {
    return leaf.arrowType()
        .filter(type -> type.endsWith("[s]") || type.startsWith("time["))
        .isEmpty();
  }

  private List<StoredColumn> describe(Origin origin, InputFile file, ParquetFooter footer) {
    String place = " in `" + file.display() + "`";
    if (footer.traits().contains(ParquetFooter.Trait.VARIANT)) {
      throw unsupported(origin, "has a column of Parquet's type VARIANT" + place);
    }
    if (footer.leaves().stream().anyMatch(leaf -> leaf.annotation() == Annotation.INTERVAL)) {
      throw unsupported(origin, "has a column of Parquet's type INTERVAL" + place);
    }
    // Both engines would believe the footer, and give no rows.
    if (footer.traits().contains(ParquetFooter.Trait.MISCOUNTED)) {
      throw unsupported(origin, "has a footer that miscounts the rows" + place);
    }
    Iterator<Leaf> leaves = footer.leaves().iterator();
    try {
      List<StoredColumn> columns =
          Wire.list(session.ask("describe_file", Map.of("path", file.path().toString()))).stream()
              .map(Wire::list)
              .map(
                  pair ->
                      column(
                          origin,
                          Wire.string(pair.get(0)),
                          AnnotatedTypes.refined(pair.get(1), leaves)))
              .toList();
      if (columns.stream().map(StoredColumn::name).distinct().count() < columns.size()) {
        throw unsupported(origin, "has two columns of one name in `" + file.display() + "`");
      }
      return columns;
    } catch (EngineFailure failure) {
      throw UnreadableFiles.ofParquet(origin, file.path(), file.display(), failure);
    }
  }

  private static StoredColumn column(Origin origin, String name, Object wire) {
    String own = Wire.write(wire);
    DataType type =
        WireTypes.read(wire)
            .orElseThrow(
                () -> unsupported(origin, "has the column `" + name + "` of the type " + own));
    return new StoredColumn(name, type, Optional.empty(), Optional.of(own));
  }

  private static TeckelException unsupported(Origin origin, String what) {
    return InputProblems.failed(
        origin,
        ErrorCode.UNSUPPORTED,
        what + ", which this backend cannot read",
        "use the duckdb backend");
  }

  @Override
  public Optional<Misfit> findMisfit(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column, DataType type) {
    return find(
        origin,
        files,
        columns,
        column,
        value ->
            not(
                same(
                    Casts.tryCast(Casts.tryCast(value, type, origin), value.type(), origin),
                    value)));
  }

  @Override
  public Optional<Misfit> findNanoseconds(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column) {
    StoredColumn stored = columns.get(column);
    DataType counts = AnnotatedTypes.readAs(stored);
    if (isFiner(new Symbol(counts), stored.type()).equals(FALSE)) {
      return Optional.empty();
    }
    List<StoredColumn> counted = new ArrayList<>(columns);
    counted.set(column, StoredColumn.text(stored.name(), counts, stored.target()));
    return find(origin, files, counted, column, value -> isFiner(value, stored.type()))
        .map(found -> new Misfit(found.file(), found.row(), shown(found.value(), stored.type())));
  }

  private static String shown(String count, DataType type) {
    if (!(type instanceof SimpleType)) {
      return count;
    }
    Instant time = Instant.ofEpochSecond(0, Long.parseLong(count));
    return type == SimpleType.TIME
        ? LocalTime.ofInstant(time, ZoneOffset.UTC).toString()
        : LocalDateTime.ofInstant(time, ZoneOffset.UTC).toString().replace('T', ' ');
  }

  /** Whether a value holds a count of nanoseconds that a time of the stored type does not. */
  private static Scalar isFiner(Scalar value, DataType stored) {
    if (value.type().equals(stored) || !TypeTrees.holds(value.type(), type -> type == LONG)) {
      return FALSE;
    }
    if (stored instanceof ArrayType array) {
      return anyOf(value, (element, position) -> isFiner(element, array.element()));
    }
    if (stored instanceof MapType map) {
      return or(
          isFiner(Maps.keys(value), new ArrayType(map.key())),
          isFiner(Maps.values(value), new ArrayType(map.value())));
    }
    if (stored instanceof StructType struct) {
      return or(
          IntStream.range(0, struct.fields().size())
              .mapToObj(i -> isFiner(field(value, i), struct.fields().get(i).type()))
              .toList());
    }
    return not(equal(remainder(value, BridgeConversions.NANOS_IN_MICRO), whole(0)));
  }

  /** The first value of a column for which a condition is true. */
  private Optional<Misfit> find(
      Origin origin,
      List<InputFile> files,
      List<StoredColumn> columns,
      int column,
      UnaryOperator<Scalar> condition) {
    List<StoredColumn> only = new ArrayList<>();
    columns.forEach(
        each ->
            only.add(
                each.withTarget(Optional.of("value").filter(unused -> only.size() == column))));
    Symbol value = new Symbol(columns.get(column).type());
    Symbol ordinal = Symbol.ordinal();
    Symbol shown = new Symbol(STRING);
    Dataset dataset =
        new Dataset(
            origin,
            new StructType(List.of(new StructType.Field("value", value.type()))),
            List.of(
                new FileGroup(
                    new Storage.Parquet(),
                    only,
                    files.stream()
                        .map(
                            file ->
                                new DataFile(file.path(), file.display(), 0, 0, Set.of(), Map.of()))
                        .toList())));
    Plan found =
        new Plan.Limit(
            new Plan.Filter(
                new Plan.Scan(new ScannedFiles(dataset), Map.of(value, 0), Optional.of(ordinal)),
                condition.apply(value)),
            List.of(SortKey.ascending(ordinal)),
            0,
            OptionalLong.of(1));
    return statements
        .fetch(
            new Query(
                new Plan.Project(found, List.of(ordinal), Map.of(shown, Texts.of(value))),
                List.of(ordinal, shown)))
        .stream()
        .findFirst()
        .map(
            row -> {
              long place = Wire.number(row.get(0));
              return new Misfit(
                  files.get((int) (place >> FileGroup.ROW_BITS)),
                  place % (1L << FileGroup.ROW_BITS) + 1,
                  Wire.string(row.get(1)));
            });
  }
}
