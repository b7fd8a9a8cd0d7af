package dev.teckel.internal.files.option;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.OutputRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The options with which an output changes part of a Delta table or of a database's.
 *
 * @param upsertKeys as they are written; none for an output that does not upsert
 */
public record TableChange(
    List<String> upsertKeys,
    Optional<String> deleteWhen,
    Optional<String> replaceWhere,
    boolean mergeSchema) {
  public static final String UPSERT_KEYS = "upsertKeys";
  public static final String DELETE_WHEN = "deleteWhen";
  public static final String REPLACE_WHERE = "replaceWhere";
  public static final String MERGE_SCHEMA = "mergeSchema";

  public static final List<FormatOption> OPTIONS =
      List.of(
          new FormatOption(
              UPSERT_KEYS,
              FormatOption.Use.OUTPUT,
              "The columns by which an appended row replaces one of the table."),
          new FormatOption(
              DELETE_WHEN,
              FormatOption.Use.OUTPUT,
              "The condition under which a row of an upsert deletes its key."),
          new FormatOption(
              REPLACE_WHERE,
              FormatOption.Use.OUTPUT,
              "The condition of the rows that an overwrite replaces."),
          new FormatOption(
              MERGE_SCHEMA,
              FormatOption.Use.OUTPUT,
              "Whether the table gets the columns that it lacks."));

  public static TableChange of(WriteMode mode, OptionValues options) {
    TableChange change =
        new TableChange(
            options.text(UPSERT_KEYS).map(names -> names(names, options)).orElse(List.of()),
            options.text(DELETE_WHEN),
            options.text(REPLACE_WHERE),
            options.flag(MERGE_SCHEMA).orElse(false));
    if (change.upserts() && change.replaceWhere.isPresent()) {
      throw options.invalid("has both `upsertKeys` and `replaceWhere`", "keep one of them");
    }
    if (change.upserts() && mode != WriteMode.APPEND) {
      throw options.invalid("has `upsertKeys`, but does not append", "set `mode: append`");
    }
    if (change.deleteWhen.isPresent() && !change.upserts()) {
      throw options.invalid(
          "has `deleteWhen`, but no `upsertKeys`",
          "name the columns that tell which row to delete, as in `upsertKeys: id`");
    }
    if (change.replaceWhere.isPresent() && mode != WriteMode.OVERWRITE) {
      throw options.invalid("has `replaceWhere`, but does not overwrite", "set `mode: overwrite`");
    }
    return change;
  }

  private static List<String> names(String given, OptionValues options) {
    List<String> keys =
        Stream.of(given.split(",", -1))
            .map(name -> name.strip().replaceFirst("^`(.+)`$", "$1"))
            .toList();
    if (keys.contains("") || Set.copyOf(keys).size() < keys.size()) {
      throw options.badValue(
          UPSERT_KEYS, given, "give different column names, with commas between them");
    }
    return keys;
  }

  public boolean upserts() {
    return !upsertKeys.isEmpty();
  }

  /** The columns that {@code upsertKeys} names, as a schema spells them. */
  public List<String> keys(StructType schema, Origin origin) {
    List<String> keys = new ArrayList<>();
    for (String name : upsertKeys) {
      List<Integer> found = Names.matches(name, schema.names());
      if (found.size() != 1) {
        throw TeckelException.invalid(
            Names.suggest(
                OutputProblems.error(
                    origin,
                    ErrorCode.UNKNOWN_COLUMN,
                    "has `" + name + "` in `upsertKeys`, which is not one of its columns"),
                name,
                schema.names()));
      }
      keys.add(schema.names().get(found.get(0)));
    }
    return keys.stream().distinct().toList();
  }

  /**
   * The columns that only mark a row as deleted: {@code deleteWhen} reads them, and the table lacks
   * them.
   */
  public List<String> markers(OutputRows rows, List<String> table, Origin origin) {
    List<String> keys = keys(rows.schema(), origin);
    return deleteWhen.filter(unused -> !mergeSchema).stream()
        .flatMap(condition -> rows.filter(DELETE_WHEN, condition).columns().stream())
        .filter(name -> Names.matches(name, table).isEmpty() && !keys.contains(name))
        .toList();
  }
}
