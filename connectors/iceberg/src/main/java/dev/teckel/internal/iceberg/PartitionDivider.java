package dev.teckel.internal.iceberg;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.RowWriter;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.io.CloseableGroup;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Gives each partition files of its own. The engine divides rows by the values that it can compute,
 * and its files are divided by the others, such as a bucket, a row at a time.
 */
final class PartitionDivider {
  /** Each holds a row group in memory. */
  private static final int MOST_WRITERS = 16;

  private static final Pattern TRUNCATE = Pattern.compile("truncate\\[(\\d+)]");

  private static final Pattern SIZED = Pattern.compile("(truncate|bucket)\\[(\\d+)]");

  /**
   * The number whose {@code hash} is 0. That function seeds each argument's Murmur3 with the hash
   * of those before it, and Iceberg's seed is 0.
   */
  private static final int SEED_ZERO = -1_693_959_553;

  /** A file with its partition. */
  record Divided(Path file, List<@Nullable Object> values) {}

  private final ConnectorContext run;
  private final PartitionSpec spec;

  /** The engine's expressions, by the positions of their fields. */
  private final Map<Integer, String> computed = new TreeMap<>();

  private final List<Integer> others = new ArrayList<>();

  PartitionDivider(ConnectorContext run, PartitionSpec spec) {
    this.run = run;
    this.spec = spec;
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.transform().isVoid()) {
        continue;
      }
      if (source(i) == null || field.transform() instanceof UnknownTransform) {
        throw new Unsupported(
            "its partition `"
                + field.name()
                + "` is of a nested field, or has an unknown transform",
            Unsupported.BY_SPARK);
      }
      Optional<String> expression = expression(field.transform().toString(), source(i));
      if (expression.isEmpty() && RunConnectors.behind(run).standIns().areUsed()) {
        expression = onCluster(field.transform().toString(), source(i));
      }
      if (expression.isPresent()) {
        computed.put(i, expression.get());
      } else {
        others.add(i);
      }
    }
  }

  private Types.NestedField source(int field) {
    return spec.schema().asStruct().field(spec.fields().get(field).sourceId());
  }

  /** Times are counted from 1970, in UTC. */
  private static Optional<String> expression(String transform, Types.NestedField source) {
    String column = column(source);
    String days = days(column);
    Matcher truncate = TRUNCATE.matcher(transform);
    if (truncate.matches()) {
      return Optional.of("substring(" + column + ", 1, " + truncate.group(1) + ")")
          .filter(unused -> source.type().typeId() == Type.TypeID.STRING);
    }
    return Optional.ofNullable(
        switch (transform) {
          case "year" -> "year(" + column + ") - 1970";
          case "month" -> "(year(" + column + ") - 1970) * 12 + month(" + column + ") - 1";
          case "day" -> days;
          case "hour" -> days + " * 24 + hour(" + column + ")";
          case "identity" ->
              switch (source.type().typeId()) {
                case BOOLEAN, INTEGER, LONG, DECIMAL, STRING -> column;
                case DATE -> days;
                default -> null;
              };
          default -> null;
        });
  }

  /**
   * What only a cluster is asked to compute, since its rows are far away. Another engine would
   * compute {@code hash} in Java, from text.
   */
  private static Optional<String> onCluster(String transform, Types.NestedField source) {
    String column = column(source);
    String number =
        switch (source.type().typeId()) {
          case INTEGER, LONG -> column;
          case DATE -> days(column);
          case TIMESTAMP -> "unix_micros(cast(" + column + " as timestamp))";
          default -> null;
        };
    Matcher sized = SIZED.matcher(transform);
    if (number == null || !sized.matches()) {
      return Optional.ofNullable(number).filter(unused -> transform.equals("identity"));
    }
    String hash = "hash(cast(" + SEED_ZERO + " as integer), cast(" + number + " as long))";
    return Optional.of(
        sized.group(1).equals("truncate")
            ? number + " - pmod(" + number + ", " + sized.group(2) + ")"
            : "if("
                + column
                + " is null, null, pmod(pmod("
                + hash
                + ", 2147483648), "
                + sized.group(2)
                + "))");
  }

  private static String column(Types.NestedField source) {
    return "`" + source.name().replace("`", "``") + "`";
  }

  private static String days(String column) {
    return "datediff(cast(" + column + " as date), DATE '1970-01-01')";
  }

  private static String key(int field) {
    return "partition key " + field;
  }

  /** The columns that {@link #addTo} adds. The files keep those that they are computed from. */
  List<String> keys() {
    return computed.keySet().stream().map(PartitionDivider::key).toList();
  }

  OutputRows addTo(OutputRows rows) {
    OutputRows keyed = rows;
    for (Map.Entry<Integer, String> field : computed.entrySet()) {
      keyed = keyed.with(key(field.getKey()), field.getValue());
    }
    return keyed;
  }

  /** Whether the engine cannot compute every value. */
  boolean needsRows() {
    return !others.isEmpty();
  }

  /**
   * Divides a file that the engine wrote by {@link #keys}.
   *
   * @param name the one that it gave the file, with its folders
   * @param anew whether to write it again even if it is of one partition
   */
  List<Divided> divide(Path name, Path file, boolean anew) throws IOException {
    @Nullable Object[] values = new Object[spec.fields().size()];
    Iterator<Path> names = name.iterator();
    for (int field : computed.keySet()) {
      String text = names.next().toString().split("=", 2)[1];
      Type type = spec.partitionType().fields().get(field).type();
      values[field] =
          text.equals(PercentEncoding.NULL_PARTITION)
              ? null
              : type.typeId() == Type.TypeID.STRING
                  ? PercentEncoding.decode(text)
                  : Conversions.fromPartitionString(counted(type), text);
    }
    if (others.isEmpty() && !anew) {
      return List.of(new Divided(file, Arrays.asList(values)));
    }
    Map<List<@Nullable Object>, Path> done = new LinkedHashMap<>();
    boolean more = true;
    while (more) {
      more = copySome(file, values, done);
    }
    Files.delete(file);
    return done.entrySet().stream()
        .map(part -> new Divided(part.getValue(), part.getKey()))
        .toList();
  }

  private static Type counted(Type type) {
    return switch (type.typeId()) {
      case DATE -> Types.IntegerType.get();
      case TIMESTAMP -> Types.LongType.get();
      default -> type;
    };
  }

  /** Writes the files of some more partitions, and says whether any is left. */
  private boolean copySome(
      Path file, @Nullable Object[] values, Map<List<@Nullable Object>, Path> done)
      throws IOException {
    Map<List<@Nullable Object>, RowWriter> writers = new HashMap<>();
    boolean more = false;
    try (RowReader rows = new RowReader(file);
        CloseableGroup open = new CloseableGroup()) {
      List<Function<@Nullable Object[], @Nullable Object>> transforms =
          others.stream().map(field -> transform(field, rows.schema())).toList();
      Path folder = run.folder();
      for (Object[] row = rows.read(); row != null; row = rows.read()) {
        for (int i = 0; i < transforms.size(); i++) {
          values[others.get(i)] = transforms.get(i).apply(row);
        }
        RowWriter writer = writers.get(Arrays.asList(values));
        if (writer == null && !done.containsKey(Arrays.asList(values))) {
          if (writers.size() == MOST_WRITERS) {
            more = true;
            continue;
          }
          List<@Nullable Object> partition = Arrays.asList(values.clone());
          Path part = folder.resolve(writers.size() + ".parquet");
          writer = RowWriter.withStatistics(part, rows.schema());
          open.addCloseable(writer);
          writers.put(partition, writer);
          done.put(partition, part);
        }
        if (writer != null) {
          writer.write(row);
        }
        run.checkCancelled();
      }
    }
    return more;
  }

  @SuppressWarnings("unchecked") // It is given values of its source's type.
  private Function<@Nullable Object[], @Nullable Object> transform(int field, StructType stored) {
    Type type = source(field).type();
    int position = stored.names().indexOf(source(field).name());
    Function<@Nullable Object, Object> bound =
        ((Transform<Object, Object>) spec.fields().get(field).transform()).bind(type);
    return row -> {
      if (row[position] instanceof byte[] bytes) {
        return bound.apply(
            type.typeId() == Type.TypeID.STRING
                ? new String(bytes, StandardCharsets.UTF_8)
                : ByteBuffer.wrap(bytes));
      }
      return bound.apply(row[position]);
    };
  }
}
