package dev.teckel.internal.files.read.option;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.Expansion;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An input's options, checked. Those of another format keep their defaults. */
public record ReadOptions(
    Optional<StructType> schema,
    Optional<Boolean> inferSchema,
    boolean emptyIfMissing,
    boolean nullIfColumnMissing,
    boolean folderColumns,
    Optional<String> fileColumn,
    Nanoseconds nanoseconds,
    TextOptions text,
    CsvOptions csv,
    SheetOptions sheet,
    XmlOptions xml,
    Expansion expansion) {

  /** What becomes of Parquet times that are finer than the microseconds of our types. */
  public enum Nanoseconds {
    /** An error in a column that is used. */
    DEFAULT,
    WARN,
    DROP,
    /** An error in any column. */
    ERROR
  }

  /** Those of an input of files, whatever its format. */
  public static ReadOptions of(InputSource input) {
    return of(input, InputFormat.ofFiles(input.format()).orElseThrow());
  }

  /** Reads the options, and refuses any that it does not honour. */
  public static ReadOptions of(InputSource input, InputFormat format) {
    return of(input, format, new OptionValues(input));
  }

  /** The options that a format has: those that this class asks for, and no others. */
  public static List<String> names(InputFormat format) {
    InputSource input = new InputSource(new Origin("", Span.NONE), format.name(), "", Map.of());
    OptionValues values = new OptionValues(input);
    of(input, format, values);
    return values.asked();
  }

  private static ReadOptions of(InputSource input, InputFormat format, OptionValues values) {
    // Spark needs these to do what is always done here.
    values.flag("mergeSchema");
    values.flag("recursiveFileLookup");
    if (format == InputFormat.PARQUET) {
      values.text("compression");
    }
    SheetOptions sheet =
        format == InputFormat.EXCEL ? SheetOptions.of(values) : SheetOptions.DEFAULTS;
    ReadOptions options =
        new ReadOptions(
            values.text("schema").map(text -> TypeParser.schema(text, input.origin())),
            values.flag("inferSchema"),
            values.choice("ifMissing", "error", "empty").orElse("error").equals("empty"),
            nullIfColumnMissing(values),
            values.flag("folderColumns").orElse(true),
            values.text("fileColumn"),
            format == InputFormat.PARQUET ? nanoseconds(values) : Nanoseconds.DEFAULT,
            format == InputFormat.PARQUET
                ? TextOptions.DEFAULTS
                : format == InputFormat.EXCEL
                    ? TextOptions.ofValues(values)
                    : TextOptions.of(values),
            format == InputFormat.CSV
                ? CsvOptions.of(values)
                : format == InputFormat.EXCEL
                    ? CsvOptions.ofSheet(values, sheet)
                    : CsvOptions.DEFAULTS,
            sheet,
            format == InputFormat.XML ? XmlOptions.of(values) : XmlOptions.DEFAULTS,
            values
                .parsed(
                    text -> new Expansion(CsvOptions.parseCount(text, 1, Integer.MAX_VALUE)),
                    "give how many times its size a file may unpack to, as a whole number",
                    "maxExpansion")
                .orElse(Expansion.DEFAULT));
    values.refuseUnread();
    if (options.emptyIfMissing && options.schema.isEmpty()) {
      throw values.invalid(
          "has `ifMissing: empty` but no `schema`",
          "declare the columns, as in `schema: \"id long, name string\"`");
    }
    if (options.fileColumn.filter(String::isBlank).isPresent()) {
      throw values.invalid(
          "has an empty `fileColumn`", "name the column to add, as in `fileColumn: source`");
    }
    options.schema.ifPresent(schema -> check(schema, format, values));
    return options;
  }

  /** Whether types are inferred where no schema declares them. Cells have types of their own. */
  public boolean infersCsv() {
    return inferSchema.orElse(csv.cells());
  }

  private static Nanoseconds nanoseconds(OptionValues values) {
    return Nanoseconds.valueOf(
        values
            .choice("nanoseconds", "warn", "drop", "error")
            .orElse("default")
            .toUpperCase(Locale.ROOT));
  }

  /** Whether a declared column that no file has is NULL, and no error. */
  public static boolean nullIfColumnMissing(OptionValues values) {
    return values.choice("missingColumns", "error", "null").equals(Optional.of("null"));
  }

  private static void check(StructType schema, InputFormat format, OptionValues values) {
    Set<String> names = new HashSet<>();
    for (StructType.Field field : schema.fields()) {
      if (!names.add(field.name())) {
        throw values.invalid(
            "declares `" + field.name() + "` twice in its `schema`",
            "give each column a name of its own");
      }
      if (!holds(format, field.type())) {
        throw values.invalid(
            "declares `"
                + field.name()
                + "` as "
                + field.type()
                + ", which cannot be read from "
                + format,
            "declare it as string, and convert it in a later step");
      }
    }
  }

  private static boolean holds(InputFormat format, DataType type) {
    if (format == InputFormat.PARQUET) {
      return true;
    }
    boolean nests = format == InputFormat.JSON || format == InputFormat.XML;
    if (type instanceof ArrayType array) {
      return nests
          && (format == InputFormat.JSON || !(array.element() instanceof ArrayType))
          && holds(format, array.element());
    }
    if (type instanceof MapType map) {
      return format == InputFormat.JSON
          && holds(InputFormat.CSV, map.key())
          && holds(format, map.value());
    }
    if (type instanceof StructType struct) {
      return nests && struct.fields().stream().allMatch(field -> holds(format, field.type()));
    }
    return type == SimpleType.VARIANT
        ? format == InputFormat.JSON
        : !type.isInterval() && type != SimpleType.NULL;
  }
}
