package dev.teckel.internal.xml;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.json.JsonNumbers;
import dev.teckel.internal.files.read.text.BadRow;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.text.LineParts;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Missing;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Copies the rows of a file into {@link Storage.Json#CANONICAL}. This is where bad rows are told.
 */
final class XmlCopy {
  private static final JsonStringEncoder JSON = JsonStringEncoder.getInstance();

  private record Fault(String reason, String help) {}

  /** A field with its key as it is written, and its own fields likewise. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Keyed(XmlField field, byte[] key, List<Keyed> fields) {}

  private final ByteSink sink;
  private final boolean declared;
  private @Nullable Fault fault;

  private XmlCopy(ByteSink sink, boolean declared) {
    this.sink = sink;
    this.declared = declared;
  }

  static List<DataFile> of(TextFile file, List<XmlField> columns, BadRows badRows) {
    LineParts parts = new LineParts(file.reading().scratchFile());
    List<Keyed> keyed = keyed(columns);
    ByteSink sink = file.sink(parts);
    try (sink) {
      XmlCopy copy = new XmlCopy(sink, file.reading().options().schema().isPresent());
      XmlRows.walk(
          file,
          (row, line) -> {
            copy.row(row, keyed)
                .ifPresent(
                    fault -> {
                      badRows.add(
                          new BadRow(
                              file.source(), line, fault.reason(), shown(row), fault.help()));
                      if (!badRows.arePatched()) {
                        sink.rollBack();
                      }
                    });
            sink.commit();
            return true;
          });
    }
    List<DataFile> copies = new ArrayList<>();
    for (Path part : parts.files()) {
      long rows = (sink.rows() + copies.size()) / parts.files().size();
      copies.add(
          new DataFile(part, file.source().display(), rows, sink.longestRow(), Set.of(), Map.of()));
    }
    return copies;
  }

  private static List<Keyed> keyed(List<XmlField> fields) {
    List<String> keys = Names.caseless(XmlField.struct(fields).names());
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                new Keyed(
                    fields.get(i), JSON.quoteAsUTF8(keys.get(i)), keyed(fields.get(i).fields())))
        .toList();
  }

  /** A row for the file of bad ones, with its attributes as elements. */
  private static String shown(XmlElement element) {
    return "<"
        + element.name()
        + ">"
        + Objects.toString(element.text(), "").replace("&", "&amp;").replace("<", "&lt;")
        + element.children().stream().map(XmlCopy::shown).collect(Collectors.joining())
        + "</"
        + element.name()
        + ">";
  }

  private Optional<Fault> row(XmlElement row, List<Keyed> columns) {
    fault = null;
    struct(row, columns);
    sink.write('\n');
    return Optional.ofNullable(fault);
  }

  private void struct(XmlElement element, List<Keyed> fields) {
    Map<String, List<XmlElement>> children = new HashMap<>();
    for (XmlElement child : element.children()) {
      children.computeIfAbsent(child.name(), name -> new ArrayList<>(1)).add(child);
    }
    if (element.hasText()) {
      children.put("", List.of(new XmlElement("", element.text(), List.of(), false)));
    }
    sink.write('{');
    boolean any = false;
    for (Keyed keyed : fields) {
      List<XmlElement> found = children.get(keyed.field().source());
      if (found != null) {
        if (any) {
          sink.write(',');
        }
        any = true;
        quoted(keyed.key());
        sink.write(':');
        values(found, keyed);
      }
    }
    sink.write('}');
  }

  private void values(List<XmlElement> elements, Keyed keyed) {
    if (keyed.field().repeats()) {
      for (int i = 0; i < elements.size(); i++) {
        sink.write(i == 0 ? '[' : ',');
        value(elements.get(i), keyed);
      }
      sink.write(']');
    } else if (elements.size() > 1) {
      refuse(
          "`" + keyed.field().name() + "` occurs " + elements.size() + " times",
          "declare it an array");
    } else {
      value(elements.get(0), keyed);
    }
  }

  private void value(XmlElement element, Keyed keyed) {
    XmlField field = keyed.field();
    String text = element.text();
    if (field.reader().isEmpty() && !element.isNull()) {
      struct(element, keyed.fields());
    } else if (!element.children().isEmpty()
        && !element.children().get(element.children().size() - 1).isAttribute()) {
      refuse("`" + field.name() + "` holds elements", "declare it a struct");
    } else if (text == null) {
      sink.write("null");
    } else {
      plain(text, field.name(), field.reader().orElseThrow());
    }
  }

  private void plain(String text, String name, ValueReader reader) {
    DataType type = reader.type();
    String plain = text.isBlank() && type != SimpleType.STRING ? null : reader.plain(text);
    if (plain == null && (declared ? text.isBlank() : Missing.is(text))) {
      sink.write("null");
    } else if (plain == null && type == SimpleType.BOOLEAN && text.strip().matches("[01]")) {
      // XML Schema spells booleans so too.
      sink.write(Boolean.toString(text.contains("1")));
    } else if (plain == null) {
      refuse(
          InputProblems.excerpt(text) + " in `" + name + "` is not " + reader.expected(),
          type.isNumeric()
              ? "declare a type that holds it, or set `nullValue` if it stands for no value"
              : reader.remedy(text));
    } else if (JsonNumbers.needsNoQuotes(type, plain)) {
      sink.write(plain);
    } else {
      quoted(JSON.quoteAsUTF8(plain));
    }
  }

  private void quoted(byte[] escaped) {
    sink.write('"');
    sink.write(escaped, 0, escaped.length);
    sink.write('"');
  }

  private void refuse(String reason, String help) {
    fault = fault == null ? new Fault(reason, help) : fault;
    sink.write("null");
  }
}
