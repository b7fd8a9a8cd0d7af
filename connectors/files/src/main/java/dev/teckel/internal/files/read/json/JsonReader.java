package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.text.ChunkedCopy;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Opens the files of a JSON input: surveys each, settles the columns over all, and rewrites those
 * that need it.
 */
public final class JsonReader {
  private final OpeningInput reading;
  private final BadRows badRows;
  private final Shape whole = new Shape();
  private final StructType schema;
  private final List<StoredColumn> columns = new ArrayList<>();
  private final boolean plainKeys;

  private JsonReader(OpeningInput reading, List<JsonSurvey> surveys, BadRows badRows) {
    this.reading = reading;
    this.badRows = badRows;
    FieldBudget budget = new FieldBudget(reading.origin(), whole);
    SeenKeys seen = new SeenKeys();
    ShapeOutline.merge(
        reading.outlinesBeside(
            surveys.stream().map(survey -> survey.file().source()).toList(),
            i -> ShapeOutline.of(surveys.get(i).shape())),
        whole);
    for (JsonSurvey survey : surveys) {
      whole.merge(survey.shape(), budget);
      budget.bound();
      seen.addAll(survey.keys());
    }
    budget.settle();
    seen.refuseSlips(reading);
    schema = reading.options().schema().orElseGet(whole::struct);
    plainKeys = hasPlainKeys(schema);
    List<String> keys = Names.caseless(schema.names());
    boolean knowsKeys = reading.options().schema().isPresent();
    for (StructType.Field field : schema.fields()) {
      // A declared column that only folders give needs no comparing with the files.
      boolean ofFolders =
          knowsKeys && reading.folderColumns().contains(field.name()) && !seen.has(field.name());
      columns.add(
          StoredColumn.text(
              keys.get(columns.size()),
              field.type(),
              Optional.of(field.name()).filter(name -> !ofFolders)));
    }
  }

  public static InputContents read(OpeningInput reading, List<InputFile> files, BadRows badRows) {
    requireUse(reading, "dateFormat", SimpleType.DATE);
    requireUse(reading, "timestampFormat", SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ);
    List<JsonSurvey> surveys =
        reading
            .workers()
            .map(files.size(), i -> TextFile.survey(reading, files.get(i), JsonSurvey::of));
    return new JsonReader(reading, surveys, badRows)
        .contents(surveys.stream().filter(survey -> !survey.isEmpty()).toList());
  }

  /** JSON's strings stay strings, so a pattern applies only to what is declared of its types. */
  private static void requireUse(OpeningInput reading, String option, DataType... types) {
    if (reading.options().text().patternFor(types[0]).isPresent()
        && reading
            .options()
            .schema()
            .filter(schema -> TypeTrees.holds(schema, List.of(types)::contains))
            .isEmpty()) {
      throw InputProblems.failed(
          reading.origin(),
          ErrorCode.DATA,
          "has a `" + option + "` that fits no column, as none is declared a " + types[0],
          "declare the columns, as in `schema: \"id long, sold "
              + types[0]
              + "\"`, or remove the option");
    }
  }

  private InputContents contents(List<JsonSurvey> surveys) {
    List<Optional<InputContents.Part>> plain = surveys.stream().map(this::asItIs).toList();
    boolean uniform = InputContents.needsOneForm(plain);
    List<InputContents.Part> parts = new ArrayList<>();
    for (int i = 0; i < surveys.size(); i++) {
      JsonSurvey survey = surveys.get(i);
      if (plain.get(i).isPresent() && !uniform) {
        parts.add(plain.get(i).get());
      } else {
        for (DataFile copy :
            ChunkedCopy.of(survey.file(), survey.starts(), badRows, copier(survey))) {
          parts.add(part(survey, Storage.Json.CANONICAL, copy));
        }
      }
    }
    return new InputContents(
        schema.fields(),
        parts,
        reading.options().schema().isPresent()
            ? List.of()
            : MixedColumns.of(reading.origin(), whole, surveys));
  }

  /** How to scan a file where it lies, if any engine would read it exactly. */
  private Optional<InputContents.Part> asItIs(JsonSurvey survey) {
    if (!survey.isPlain() || !hasPlainValues(survey)) {
      return Optional.empty();
    }
    TextFile file = survey.file();
    return Optional.of(
        part(
            survey,
            new Storage.Json(file.compression(), survey.framing()),
            data(file, file.path(), survey.records(), survey.longestRow())));
  }

  private boolean hasPlainValues(JsonSurvey survey) {
    return plainKeys && survey.shape().isPlainWithin(whole);
  }

  /** Copies records into {@link Storage.Json#CANONICAL}. This is also where bad rows are told. */
  private ChunkedCopy.Copier copier(JsonSurvey survey) {
    TextFile file = survey.file();
    boolean inferred = reading.options().schema().isEmpty();
    boolean verbatim =
        inferred && survey.framing() == Storage.Framing.LINES && hasPlainValues(survey);
    boolean screens = verbatim || (inferred && !survey.isPlain());
    return (from, until, bad, stopped) -> {
      Path target = reading.scratchFile();
      try (JsonRecords records = new JsonRecords(file, survey.form(), from);
          ByteSink sink = file.sink(target)) {
        TypedCopy copy = new TypedCopy(schema, reading.options().text(), sink);
        JsonRecords.Visitor typed =
            cursor -> {
              sink.rollBack();
              copy.record(cursor);
            };
        JsonRecords.Visitor first = screens ? JsonSurvey.trial(reading.origin()) : typed;
        while (!stopped.getAsBoolean() && records.next(until, first)) {
          if (verbatim && records.misfit() == null) {
            records.copyTo(sink);
          } else if (screens && records.misfit() == null) {
            records.revisit(typed);
          }
          Misfit misfit = records.misfit() == null ? copy.misfit() : records.misfit();
          if (misfit != null) {
            bad.accept(
                new ChunkedCopy.BadRecord(
                    records.offset(), misfit.reason(), records.text(), misfit.help()));
            patchOrDrop(records, sink);
          }
          sink.commit();
        }
        return data(file, target, sink.rows(), sink.longestRow());
      }
    };
  }

  /**
   * A patched record keeps the values that fit; one that is no object of distinct keys is all NULL.
   */
  private void patchOrDrop(JsonRecords records, ByteSink sink) {
    if (!badRows.arePatched()) {
      sink.rollBack();
    } else if (records.misfit() != null) {
      sink.rollBack();
      sink.write("{}\n");
    }
  }

  private InputContents.Part part(JsonSurvey survey, Storage storage, DataFile data) {
    return new InputContents.Part(survey.file().source(), storage, columns, data);
  }

  private static DataFile data(TextFile file, Path path, long rows, int longestRow) {
    return new DataFile(path, file.source().display(), rows, longestRow, Set.of(), Map.of());
  }

  /** Whether an engine that ignores case can tell the keys apart, at every depth. */
  private static boolean hasPlainKeys(DataType type) {
    return !TypeTrees.holds(
        type,
        part ->
            part instanceof StructType struct
                && !Names.caseless(struct.names()).equals(struct.names()));
  }
}
