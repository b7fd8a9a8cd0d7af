package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.util.ArrayList;
import java.util.List;

/** Pairs the columns of some rows with those of the data that they join, by name. */
final class ColumnNames {
  private static final int COLUMNS_SHOWN = 20;

  private ColumnNames() {}

  /** The rows' columns in the order and spelling of those wanted, and then any that are new. */
  static List<OutputRows.Column> match(
      FileTarget destination, StructType schema, List<String> wanted) {
    WriteOptions options = destination.options();
    List<String> names = schema.names();
    if (names.equals(wanted)) {
      return unchanged(schema, names);
    }
    List<String> unmatched = new ArrayList<>(names);
    List<OutputRows.Column> columns = new ArrayList<>();
    for (String name : wanted) {
      // Reading trims the names of a header.
      List<Integer> found = Names.matches(names.contains(name) ? name : name.strip(), names);
      if (found.size() == 1) {
        columns.add(
            new OutputRows.Column(
                names.get(found.get(0)), name, schema.fields().get(found.get(0)).type()));
        unmatched.remove(names.get(found.get(0)));
      } else if (found.isEmpty()) {
        DataType type = options.format().isText() ? SimpleType.STRING : SimpleType.NULL;
        columns.add(OutputRows.Column.ofNulls(name, type));
      }
    }
    long sources = columns.stream().filter(column -> !column.source().isEmpty()).count();
    boolean ambiguous = columns.size() < wanted.size() || sources + unmatched.size() > names.size();
    boolean differs = !unmatched.isEmpty() || sources < wanted.size();
    // With no name in common, a header is more likely data, or in another dialect.
    boolean mergeable = !ambiguous && sources > 0;
    if (ambiguous || (differs && !(mergeable && options.mergeSchema()))) {
      String verb =
          destination.output().mode() == WriteMode.APPEND
              ? "be appended to `"
              : "replace a part of `";
      throw TeckelException.failed(
          destination
              .problem(
                  ErrorCode.INCOMPATIBLE_SCHEMAS,
                  "cannot " + verb + destination.display() + "`, which has other columns")
              .withNote("the output has " + list(names))
              .withNote("the destination has " + list(wanted))
              .withHelp(
                  (mergeable ? "set `mergeSchema: true` to keep the columns of both, " : "")
                      + "select the destination's columns, or write to another path"));
    }
    columns.addAll(unchanged(schema, unmatched));
    return columns;
  }

  static List<OutputRows.Column> unchanged(StructType schema, List<String> names) {
    return names.stream()
        .map(
            name ->
                new OutputRows.Column(
                    name, name, schema.fields().get(schema.names().indexOf(name)).type()))
        .toList();
  }

  static String list(List<String> names) {
    return Words.someNames(names, COLUMNS_SHOWN);
  }
}
