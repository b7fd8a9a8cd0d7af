package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.OutputRows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;

/** The columns by which the engine gives each partition files of its own. */
final class PartitionTransforms {
  private static final Pattern SIZED = Pattern.compile("(truncate|bucket)\\[(\\d+)]");

  /**
   * The length of a SHA-256 in hex. Only a shorter text stands in a folder's name, where each byte
   * may take three. Any other has its digest there.
   */
  private static final int DIGEST = 64;

  private static final String SHORTENED =
      "if(octet_length(%1$s) < " + DIGEST + ", %1$s, sha2(%1$s, 256))";

  private final PartitionSpec spec;

  /** The engine's expressions, by the positions of their fields. */
  private final Map<Integer, String> computed = new TreeMap<>();

  private final Map<String, String> byDigest = new HashMap<>();

  PartitionTransforms(PartitionSpec spec) {
    this.spec = spec;
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.transform().isVoid()) {
        continue;
      }
      Types.NestedField source = spec.schema().asStruct().field(field.sourceId());
      if (source == null || field.transform() instanceof UnknownTransform) {
        throw new Unsupported(
            "its partition `"
                + field.name()
                + "` is of a nested field, or has an unknown transform",
            Unsupported.BY_SPARK);
      }
      String column = "`" + source.name().replace("`", "``") + "`";
      computed.put(i, expression(field.transform().toString(), column, source.type()));
    }
  }

  /** Times are counted from 1970, in UTC. */
  private static String expression(String transform, String column, Type type) {
    Matcher sized = SIZED.matcher(transform);
    if (sized.matches()) {
      return sized.group(1).equals("bucket")
          ? "iceberg_bucket(" + sized.group(2) + ", " + column + ")"
          : truncated(column, type, Long.parseLong(sized.group(2)));
    }
    String days = "datediff(cast(" + column + " as date), DATE '1970-01-01')";
    return switch (transform) {
      case "year" -> "year(" + column + ") - 1970";
      case "month" -> "(year(" + column + ") - 1970) * 12 + month(" + column + ") - 1";
      case "day" -> days;
      case "hour" -> days + " * 24 + hour(" + column + ")";
      default ->
          switch (type.typeId()) {
            case DATE -> days;
            case TIMESTAMP -> "unix_micros(cast(" + column + " as timestamp))";
            case BINARY -> "hex(" + column + ")";
            case DECIMAL -> unscaled(column);
            case FLOAT, DOUBLE, TIME -> "cast(" + column + " as string)";
            default -> column;
          };
    };
  }

  private static String truncated(String column, Type type, long width) {
    UnaryOperator<String> down = number -> number + " - pmod(" + number + ", " + width + ")";
    return switch (type.typeId()) {
      case STRING -> "substring(" + column + ", 1, " + width + ")";
      case BINARY -> "substring(hex(" + column + "), 1, " + 2 * width + ")";
      case DECIMAL -> down.apply(unscaled(column));
      default -> down.apply("cast(" + column + " as decimal(20,0))");
    };
  }

  private static String unscaled(String column) {
    return "cast(replace(cast(" + column + " as string), '.', '') as decimal(38,0))";
  }

  /** No column of the table has it. */
  private String key(int field) {
    String name = "key" + field;
    while (!Names.matches(name, IcebergTypes.names(spec.schema())).isEmpty()) {
      name += "_";
    }
    return name;
  }

  /** The columns that {@link #addTo} adds. The files keep those that they are computed from. */
  List<String> names() {
    return computed.keySet().stream().map(this::key).toList();
  }

  private Type type(int field) {
    return spec.partitionType().fields().get(field).type();
  }

  private boolean mayBeLong(int field) {
    return type(field).typeId() == Type.TypeID.STRING || type(field).typeId() == Type.TypeID.BINARY;
  }

  OutputRows addTo(OutputRows rows) {
    OutputRows keyed = rows;
    for (Map.Entry<Integer, String> field : computed.entrySet()) {
      String shown = mayBeLong(field.getKey()) ? SHORTENED : "%s";
      keyed = keyed.with(key(field.getKey()), shown.formatted(field.getValue()));
    }
    return keyed;
  }

  /**
   * The partition of a file, by the name that the engine gave it, with its folders.
   *
   * @param staged the rows of all files, which are read only to tell what a digest stands for
   */
  StructLike partition(Path name, Supplier<OutputRows> staged) {
    GenericRecord partition = GenericRecord.create(spec.partitionType());
    Iterator<Path> folders = name.iterator();
    for (int field : computed.keySet()) {
      String written = folders.next().toString().split("=", 2)[1];
      if (!written.equals(PercentEncoding.NULL_PARTITION)) {
        String text = PercentEncoding.decode(written);
        if (mayBeLong(field) && text.length() == DIGEST) {
          text = undigested(text, field, staged);
        }
        partition.set(field, value(text, type(field)));
      }
    }
    return partition;
  }

  private String undigested(String digest, int field, Supplier<OutputRows> staged) {
    if (!byDigest.containsKey(digest)) {
      String key = key(field);
      OutputRows values = staged.get().with(key, Objects.requireNonNull(computed.get(field)));
      values = values.select(List.of(new OutputRows.Column(key, "whole", SimpleType.STRING)));
      Rows pairs = values.distinct().with("digest", "sha2(whole, 256)").first(Integer.MAX_VALUE);
      pairs.values().forEach(row -> byDigest.put("" + row.get(1), "" + row.get(0)));
    }
    return Objects.requireNonNull(byDigest.get(digest));
  }

  /** A number that is truncated to below its type wraps around, as in Iceberg's library. */
  private static Object value(String text, Type type) {
    return switch (type.typeId()) {
      case INTEGER, DATE -> new BigInteger(text).intValue();
      case LONG, TIMESTAMP -> new BigInteger(text).longValue();
      case DECIMAL -> new BigDecimal(new BigInteger(text), ((Types.DecimalType) type).scale());
      case TIME -> DateTimeUtil.microsFromTime(LocalTime.parse(text));
      case BINARY -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
      case STRING -> text;
      default -> Conversions.fromPartitionString(type, text);
    };
  }
}
