package dev.teckel.internal.tools.test;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.internal.tools.Unknown;
import dev.teckel.internal.tools.look.FormatGuess;
import dev.teckel.internal.tools.survey.DeclaredInput;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a test into frames. They travel as scratch files, which any backend reads. */
final class Fixtures<F> {
  /** The most rows that a test's CSV text, or its file of expected rows, may have. */
  static final int MOST_ROWS = 100_000;

  private final AssetPlanner<F> planner;
  private int files;

  Fixtures(AssetPlanner<F> planner) {
    this.planner = planner;
  }

  /** The frame that stands in for an asset. */
  F given(PipelineTest.Rows rows) {
    Optional<InputSource> input = input(rows.origin().asset());
    Optional<StructType> declared = declared(rows);
    if (rows.file().isPresent()) {
      return givenFile(rows, input, declared);
    }
    Table table = table(rows);
    StructType schema = declared.orElseGet(() -> guess(table, input));
    if (schema.fields().isEmpty()) {
      throw new Mistake(
          ErrorCode.MISSING_FIELD,
          "the rows given for `" + rows.origin().asset() + "` have no columns",
          rows.origin().span(),
          "name them, as in `{rows: [], schema: \"id long, day date\"}`");
    }
    Map<String, StructType.Field> columns = resolve(table.columns(), schema, rows.origin());
    StringBuilder lines = new StringBuilder();
    for (Datum.Fields row : table.rows()) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      columns.forEach(
          (written, field) ->
              object.put(field.name(), json(row.get(written), Optional.of(field.type()))));
      lines.append(JsonWriter.line(object, UnaryOperator.identity())).append('\n');
    }
    return readText(
        rows.origin(), "json", lines.toString(), Map.of("schema", SchemaText.of(schema)), "row");
  }

  /** The columns of given rows, if they or their input declare them. */
  Optional<StructType> declared(PipelineTest.Rows rows) {
    return rows.schema()
        .or(
            () ->
                input(rows.origin().asset())
                    .flatMap(real -> DeclaredInput.schema(real.origin(), real.options())));
  }

  /** The rows as they are written. */
  Table table(PipelineTest.Rows rows) {
    if (rows.inline().isPresent()) {
      return rows.inline().get();
    }
    F frame =
        rows.csv().isPresent()
            ? readText(
                rows.origin(),
                "csv",
                rows.csv().get(),
                over(Map.of("header", "true", "sep", ","), rows.options()),
                "line")
            : readFile(
                rows,
                format(rows),
                format(rows).equals("csv") ? Map.of("header", "true") : Map.of());
    NamedFrame<F> named =
        new NamedFrame<>(planner.backend(), rows.origin(), rows.origin().asset(), frame);
    Table table = Table.fetch(named, named.schema().fields(), MOST_ROWS + 1);
    if (table.rows().size() > MOST_ROWS) {
      throw new Mistake(
          ErrorCode.LIMIT,
          "`" + rows.origin().asset() + "` lists more than " + Words.count(MOST_ROWS, "row"),
          rows.origin().span(),
          "test with a sample");
    }
    return table;
  }

  /** A stream's options declare columns as a file's do. */
  private Optional<InputSource> input(String asset) {
    return planner
        .input(asset)
        .or(
            () ->
                planner.pipeline().streamingInputs().stream()
                    .filter(stream -> stream.origin().asset().equals(asset))
                    .map(
                        stream ->
                            new InputSource(stream.origin(), stream.format(), "", stream.options()))
                    .findFirst());
  }

  /** A sample in an input's own format is read as the input would be. */
  private F givenFile(
      PipelineTest.Rows rows, Optional<InputSource> input, Optional<StructType> declared) {
    String format = format(rows);
    Optional<InputSource> alike =
        input.filter(
            real ->
                real.format().equals(format)
                    && planner.input(real.name()).isPresent()
                    && Location.of(format, real.path()).isLocal());
    Map<String, String> options =
        alike
            .map(InputSource::options)
            .orElse(
                format.equals("csv") ? Map.of("header", "true", "inferSchema", "true") : Map.of());
    Optional<StructType> schema = alike.isPresent() ? rows.schema() : declared;
    return readFile(
        rows,
        format,
        over(
            over(options, Map.of("ifMissing", "error", "missingColumns", "null")),
            schema.map(columns -> Map.of("schema", SchemaText.of(columns))).orElse(Map.of())));
  }

  private static String format(PipelineTest.Rows rows) {
    return rows.format().orElseGet(() -> FormatGuess.of(rows.file().orElseThrow()));
  }

  /** The types that the real input would give such values. */
  private static StructType guess(Table table, Optional<InputSource> input) {
    String format = input.map(InputSource::format).orElse("");
    if (format.equals("csv")
        && DeclaredInput.option(input.orElseThrow().options(), "inferSchema")
            .filter("true"::equalsIgnoreCase)
            .isEmpty()) {
      return TypeTrees.structOf(table.columns(), name -> name, name -> SimpleType.STRING);
    }
    return new TypeGuess(!format.equals("json")).of(table);
  }

  private static Map<String, StructType.Field> resolve(
      List<String> written, StructType schema, Origin origin) {
    Map<String, StructType.Field> columns = new LinkedHashMap<>();
    for (String name : written) {
      List<Integer> found = Names.matches(name, schema.names());
      if (found.size() != 1) {
        throw new Mistake(Unknown.column(origin.asset(), name, schema.names()).at(origin));
      }
      StructType.Field column = schema.fields().get(found.get(0));
      if (columns.containsValue(column)) {
        throw new Mistake(
            ErrorCode.FIELD,
            "the rows given for `"
                + origin.asset()
                + "` spell the column `"
                + name
                + "` in two ways",
            origin.span(),
            "use one spelling in every row");
      }
      columns.put(name, column);
    }
    return columns;
  }

  /** Text keeps its spelling where it is to be a string, so {@code 1.50} does not lose a zero. */
  private static @Nullable Object json(Datum value, Optional<DataType> type) {
    if (value instanceof Datum.Cell cell) {
      boolean text = type.equals(Optional.of(SimpleType.STRING));
      return !text && cell.isNumber()
          ? new BigDecimal(cell.text())
          : !text && cell.isBoolean() ? Boolean.valueOf(cell.text()) : cell.text();
    }
    if (value instanceof Datum.Items list) {
      Optional<DataType> element =
          type.filter(ArrayType.class::isInstance).map(array -> ((ArrayType) array).element());
      List<@Nullable Object> items = new ArrayList<>();
      list.items().forEach(item -> items.add(json(item, element)));
      return items;
    }
    if (value instanceof Datum.Fields object) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      object
          .fields()
          .forEach(
              (name, field) ->
                  fields.put(name, json(field, type.flatMap(whole -> typeOf(name, whole)))));
      return fields;
    }
    return null;
  }

  private static Optional<DataType> typeOf(String field, DataType whole) {
    if (whole instanceof StructType struct) {
      return Names.matches(field, struct.names()).stream()
          .findFirst()
          .map(i -> struct.fields().get(i).type());
    }
    return whole instanceof MapType map ? Optional.of(map.value()) : Optional.empty();
  }

  private F readFile(PipelineTest.Rows rows, String format, Map<String, String> options) {
    try {
      return planner
          .backend()
          .readInput(
              new InputSource(
                  rows.origin(),
                  format,
                  rows.file().orElseThrow().toString(),
                  over(options, rows.options())));
    } catch (TeckelException failure) {
      throw own(failure, UnaryOperator.identity());
    }
  }

  private F readText(
      Origin origin, String format, String text, Map<String, String> options, String unit) {
    Path file = planner.context().scratch().resolve("rows-" + ++files + "." + format);
    try {
      Files.writeString(file, text);
      return planner.backend().readInput(new InputSource(origin, format, file.toString(), options));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (TeckelException failure) {
      throw own(failure, error -> withoutFile(error, origin.asset(), unit));
    }
  }

  /** The author of a test knows of no scratch file and no {@code mode}. */
  private static Diagnostic withoutFile(Diagnostic error, String asset, String unit) {
    String place = Fact.PLACE.of(error).map(line -> line.replace("line", unit)).orElse("the rows");
    return Fact.FINDING
        .of(error)
        .map(reason -> place + " of `" + asset + "` cannot be read: " + reason)
        .map(message -> Diagnostic.error(error.code().orElseThrow(), message).at(error.span()))
        .orElse(error);
  }

  /** The test is to blame, unless the engine failed or was stopped. */
  private static RuntimeException own(TeckelException failure, UnaryOperator<Diagnostic> reword) {
    Diagnostic first = failure.diagnostics().get(0);
    ErrorCode code = first.code().orElse(ErrorCode.BACKEND);
    return code == ErrorCode.BACKEND || code == ErrorCode.CANCELLED
        ? failure
        : new Mistake(reword.apply(first));
  }

  /** The options of {@code above}, and those of {@code below} that it does not have. */
  private static Map<String, String> over(Map<String, String> below, Map<String, String> above) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(below);
    all.putAll(above);
    return all;
  }
}
