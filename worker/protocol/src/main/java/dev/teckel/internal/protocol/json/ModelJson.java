package dev.teckel.internal.protocol.json;

import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import java.time.DateTimeException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The JSON form of the model's records, as docs/worker-protocol.md defines it.
 *
 * <p>A place travels without the text of its line, which a client keeps, and puts back into the
 * diagnostics that return.
 */
public final class ModelJson {
  /** The version of the form, which each {@code source_json} states. */
  public static final int VERSION = 1;

  /** For a worker, which has seen no document. */
  public static final ModelJson PLAIN = new ModelJson(span -> {}, UnaryOperator.identity());

  private record Line(String file, int number) {}

  private final Consumer<Span> sent;
  private final UnaryOperator<Span> received;

  private ModelJson(Consumer<Span> sent, UnaryOperator<Span> received) {
    this.sent = sent;
    this.received = received;
  }

  /** For a client: every place that it reads gets the line that it had when it was written. */
  public static ModelJson keepingLines() {
    Map<Line, String> lines = new ConcurrentHashMap<>();
    return new ModelJson(
        span -> lines.putIfAbsent(new Line(span.file(), span.line()), span.lineText()),
        span ->
            span.withLines(place -> lines.getOrDefault(new Line(place.file(), place.line()), "")));
  }

  /** Writes a record that is no variant of a sealed type. */
  public String write(Record value) {
    return JsonTree.write(new ModelWriter(sent).write(value, value.getClass()));
  }

  /** The text of {@code source_json}. */
  public String writeSource(Source source) {
    Map<String, @Nullable Object> envelope = new LinkedHashMap<>();
    envelope.put("version", VERSION);
    envelope.put("tree", new ModelWriter(sent).write(source, Source.class));
    return JsonTree.write(envelope);
  }

  /** Reads the text of a message's field. An empty one stands for null. */
  public <T> T read(String field, String json, Class<T> type) {
    return fromTree(field, json.isEmpty() ? null : parse(field, json), type);
  }

  public <T> List<T> readAll(String field, List<String> items, Class<T> type) {
    return items.stream().map(json -> read(field, json, type)).toList();
  }

  /** Reads a part of what {@link #parse} gave. */
  public <T> T fromTree(String field, @Nullable Object tree, Class<T> type) {
    ModelReader reader = new ModelReader(received);
    try {
      return type.cast(Objects.requireNonNull(reader.read(tree, type)));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw misfit(field + reader.path(), String.valueOf(e.getMessage()));
    } catch (ArithmeticException e) {
      throw misfit(field + reader.path(), "a whole number within range is needed");
    }
  }

  public static @Nullable Object parse(String field, String json) {
    try {
      return JsonTree.read(json);
    } catch (IllegalArgumentException e) {
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.SYNTAX, "`" + field + "` is not JSON: " + e.getMessage()));
    }
  }

  private static TeckelException misfit(String path, String reason) {
    return TeckelException.invalid(
        Diagnostic.error(ErrorCode.FIELD, "`" + path + "` cannot be read: " + reason));
  }
}
