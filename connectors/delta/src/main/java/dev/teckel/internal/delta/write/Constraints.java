package dev.teckel.internal.delta.write;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.delta.table.DeltaTypes;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.Constraint;
import dev.teckel.model.type.SimpleType;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a schema asks of values beyond their types, which Kernel leaves to the writer. */
final class Constraints {
  /** Where Spark notes that a string was declared with a length. */
  private static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  /** A type of strings within such a note, which a column has for all that it holds. */
  private static final Pattern STRING =
      Pattern.compile("(?i)(?<=^|[:<,])(?:string|(var)?char\\((\\d{1,10})\\))(?=$|[,>])");

  private Constraints() {}

  /**
   * Those of a column.
   *
   * @param mayHoldNull false where the files are known to have no NULL in the column's place
   */
  static List<Constraint> of(StructField column, boolean mayHoldNull) {
    StructField open =
        new StructField(
            column.getName(),
            column.getDataType(),
            column.isNullable() || !mayHoldNull,
            column.getMetadata());
    List<Constraint> all = field(open, column.getName(), new ArrayDeque<>());
    return all.stream().map(constraint -> constraint.ofColumn(column.getName())).toList();
  }

  /**
   * @param strings the declared types of the strings that come next, in order
   */
  private static List<Constraint> field(
      StructField field, String path, Queue<MatchResult> strings) {
    if (!field.getMetadata().contains(DECLARED_TYPE)) {
      return value(field.getDataType(), field.isNullable(), path, strings);
    }
    String declared = field.getMetadata().getString(DECLARED_TYPE);
    List<MatchResult> own = STRING.matcher(declared).results().toList();
    long held =
        TypeTrees.leaves(DeltaTypes.ours(field).type()).filter(SimpleType.STRING::equals).count();
    if (own.size() != held
        || own.stream().anyMatch(type -> type.group(2) != null && type.group(1) == null)) {
      throw new Unsupported(
          "its column `" + path + "` is " + declared + ", which is not written",
          Unsupported.BY_SPARK);
    }
    own.forEach(type -> strings.poll());
    return value(field.getDataType(), field.isNullable(), path, new ArrayDeque<>(own));
  }

  private static List<Constraint> value(
      DataType type, boolean nullable, String path, Queue<MatchResult> strings) {
    List<Constraint> all = new ArrayList<>();
    if (!nullable) {
      all.add(Constraint.notNull(path));
    }
    if (type instanceof StructType struct) {
      for (StructField part : struct.fields()) {
        field(part, path + "." + part.getName(), strings)
            .forEach(inner -> all.add(inner.inField(part.getName())));
      }
    } else if (type instanceof ArrayType array) {
      value(array.getElementType(), array.containsNull(), path, strings)
          .forEach(inner -> all.add(inner.inItems()));
    } else if (type instanceof MapType map) {
      value(map.getKeyType(), true, path, strings).forEach(inner -> all.add(inner.inKeys()));
      value(map.getValueType(), map.isValueContainsNull(), path, strings)
          .forEach(inner -> all.add(inner.inValues()));
    } else if (type instanceof StringType) {
      Optional.ofNullable(strings.poll())
          .map(declared -> declared.group(2))
          .ifPresent(most -> all.add(Constraint.varchar(path, Long.parseLong(most))));
    }
    return all;
  }
}
