package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.Chunks;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one pass over some records of a file found. */
final class JsonSurvey implements Chunks.Survey<JsonSurvey> {
  /** How much of a file of lines DuckDB 2.0.0 reads at once. */
  private static final long BLOCK = (16 << 20) - 4;

  private final TextFile file;
  private final JsonRecords.Form form;
  private final Shape shape = new Shape();
  private final FieldBudget budget;
  private final SeenKeys keys = new SeenKeys();
  private final List<Long> starts = new ArrayList<>();
  private long records;
  private int longestRow;
  private boolean oneALine = true;
  private boolean plain = true;
  private boolean gaveUp;
  private long lastStart;
  private long end;

  private JsonSurvey(TextFile file, JsonRecords.Form form) {
    this.file = file;
    this.form = form;
    budget = new FieldBudget(file.reading().origin(), shape);
  }

  /** Surveys all records of a file. */
  static JsonSurvey of(TextFile file) {
    JsonRecords.Form form = JsonRecords.formOf(file);
    Chunks.Surveyor<JsonSurvey> surveyor =
        (from, until) -> {
          JsonSurvey hopeful = new JsonSurvey(file, form).run(from, until, false);
          // A bad record has left its traces in the shape, so the chunk is surveyed anew.
          return hopeful.gaveUp ? new JsonSurvey(file, form).run(from, until, true) : hopeful;
        };
    JsonSurvey survey =
        form == JsonRecords.Form.LINES
            ? Chunks.survey(file, file.start(), surveyor)
            : surveyor.survey(file.start(), Long.MAX_VALUE);
    survey.budget.settle();
    return survey;
  }

  private JsonSurvey run(long from, long until, boolean tolerant) {
    starts.add(from);
    ReadOptions options = file.reading().options();
    Optional<TypedCopy> declared =
        options.schema().map(schema -> new TypedCopy(schema, options.text(), null));
    JsonRecords.Visitor direct = cursor -> shape.add(cursor, 0, budget);
    JsonRecords.Visitor visitor =
        declared.isPresent()
            ? declared.get()::record
            : tolerant ? trial(file.reading().origin()) : direct;
    try (JsonRecords reader = new JsonRecords(file, form, from)) {
      while (!gaveUp && reader.next(until, visitor)) {
        records++;
        lastStart = reader.offset();
        budget.bound();
        longestRow = Math.max(longestRow, reader.length());
        if (reader.misfit() != null) {
          plain = false;
          gaveUp = declared.isEmpty() && !tolerant;
        } else if (tolerant) {
          reader.revisit(direct);
        }
      }
      end = reader.nextOffset();
      oneALine = reader.isOneALine();
    }
    plain &= declared.map(TypedCopy::isPlain).orElse(true);
    declared.ifPresent(copy -> copy.tell(keys));
    return this;
  }

  /**
   * Finds whether a record is bad, as a survey without a schema judges it, and keeps nothing of it.
   */
  static JsonRecords.Visitor trial(Origin origin) {
    Shape discarded = new Shape();
    FieldBudget budget = new FieldBudget(origin, discarded);
    return cursor -> {
      budget.bound();
      discarded.add(cursor, 0, budget);
    };
  }

  @Override
  public void append(JsonSurvey next) {
    shape.merge(next.shape, budget);
    budget.bound();
    keys.addAll(next.keys);
    starts.addAll(next.starts);
    records += next.records;
    longestRow = Math.max(longestRow, next.longestRow);
    oneALine &= next.oneALine;
    plain &= next.plain;
    gaveUp = next.gaveUp;
    lastStart = Math.max(lastStart, next.lastStart);
    end = next.end;
  }

  @Override
  public long end() {
    return end;
  }

  @Override
  public boolean gaveUp() {
    return gaveUp;
  }

  TextFile file() {
    return file;
  }

  JsonRecords.Form form() {
    return form;
  }

  /** The shape of the good records; empty where a schema is declared. */
  Shape shape() {
    return shape;
  }

  /** The keys of the records; none unless a schema is declared. */
  SeenKeys keys() {
    return keys;
  }

  /** Where its chunks start, each before a record. */
  List<Long> starts() {
    return starts;
  }

  long records() {
    return records;
  }

  boolean isEmpty() {
    return records == 0;
  }

  int longestRow() {
    return longestRow;
  }

  /** Whether no record is bad, and none needs respelling for a declared schema. */
  boolean isPlain() {
    return plain;
  }

  Storage.Framing framing() {
    if (form == JsonRecords.Form.ARRAY) {
      return Storage.Framing.ARRAY;
    }
    // DuckDB 2.0.0 passes over a byte order mark in a sequence, but not in lines. There it also
    // misreads a last line whose last block has no line end (agreement/duckdb-functions).
    return oneALine && file.start() == 0 && (lastStart - 1) / BLOCK == (end - 1) / BLOCK
        ? Storage.Framing.LINES
        : Storage.Framing.SEQUENCE;
  }
}
