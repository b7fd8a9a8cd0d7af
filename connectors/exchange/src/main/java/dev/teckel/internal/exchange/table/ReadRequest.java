package dev.teckel.internal.exchange.table;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.FormatOption.Use;
import dev.teckel.spi.Splits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the options of an input ask of a table's columns. */
public record ReadRequest(
    Optional<StructType> declared,
    boolean emptyIfMissing,
    boolean nullIfColumnMissing,
    Optional<String> nanoseconds) {
  public static final List<FormatOption> OPTIONS =
      List.of(
          new FormatOption("schema", Use.INPUT, "The columns to read, and their types."),
          new FormatOption("nanoseconds", Use.INPUT, "What a time with nanoseconds gives."),
          new FormatOption(
              "missingColumns", Use.INPUT, "Whether a declared column may be missing."),
          new FormatOption(
              "ifMissing", Use.INPUT, "Whether a table that does not exist is empty."));

  public static ReadRequest of(OptionValues options, Origin origin) {
    ReadRequest request =
        new ReadRequest(
            options.text("schema").map(text -> TypeParser.schema(text, origin)),
            options.choice("ifMissing", "error", "empty").equals(Optional.of("empty")),
            ReadOptions.nullIfColumnMissing(options),
            options.choice("nanoseconds", "warn", "drop", "error"));
    if (request.emptyIfMissing && request.declared.isEmpty()) {
      throw options.invalid(
          "has `ifMissing: empty` but no `schema`",
          "declare the columns, as in `schema: \"id long, name string\"`");
    }
    return request;
  }

  /** A column of the input, with its position among the table's unless it is all NULL. */
  public record Chosen(StructType.Field field, Optional<Integer> position) {}

  /**
   * The columns to read of a table with these names.
   *
   * @param types gives the type at a position, and is asked only for those that are read
   */
  public List<Chosen> choose(WordedTable table, List<String> names, IntFunction<DataType> types) {
    if (declared.isEmpty()) {
      return IntStream.range(0, names.size())
          .mapToObj(
              i -> new Chosen(new StructType.Field(names.get(i), types.apply(i)), Optional.of(i)))
          .toList();
    }
    List<Chosen> chosen = new ArrayList<>();
    for (StructType.Field column : declared.get().fields()) {
      Optional<Integer> found = Names.matches(column.name(), names).stream().findFirst();
      String declares = "`schema` declares `" + column.name();
      if (found.isEmpty() && !nullIfColumnMissing) {
        throw TeckelException.invalid(
            table
                .problem(ErrorCode.UNKNOWN_COLUMN, declares + "`, which it does not have")
                .withHelp(InputProblems.absentColumnHelp(Names.nearest(column.name(), names))));
      }
      if (found.isPresent() && chosen.stream().anyMatch(other -> other.position().equals(found))) {
        throw TeckelException.invalid(
            table.problem(ErrorCode.UNKNOWN_COLUMN, declares + "` twice"));
      }
      Optional<DataType> own = found.map(types::apply);
      if (own.isPresent() && !TableColumns.takes(column.type(), own.get())) {
        throw table.failure(
            ErrorCode.DATA,
            "its column `"
                + column.name()
                + "` is "
                + own.get()
                + ", but the schema declares "
                + column.type(),
            "declare it as it is stored, and convert it with `castColumns`");
      }
      chosen.add(new Chosen(column, found));
    }
    return chosen;
  }

  /** Data files with these columns. One that was added later is NULL in older files. */
  public Splits files(StructType columns, List<Splits.Split> splits) {
    Map<String, String> options =
        new HashMap<>(Map.of("schema", SchemaText.of(columns), "missingColumns", "null"));
    nanoseconds.ifPresent(choice -> options.put("nanoseconds", choice));
    return new Splits.OfFiles("parquet", options, splits);
  }
}
