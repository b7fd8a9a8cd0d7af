package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.connector.RunFormats;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys of the mapping at the cursor, with what is said of each. */
final class KnownFields {
  private static final Pattern OF_FORMAT = Pattern.compile("^(\\w+): ");

  /** That connector declares none, since it passes whatever else it is given to the driver. */
  private static final List<FormatOption> OF_DATABASES =
      List.of(
          new FormatOption("dbtable", FormatOption.Use.BOTH, "A table or view."),
          new FormatOption(
              "query",
              FormatOption.Use.INPUT,
              "A query in the database's SQL, in place of dbtable."),
          new FormatOption("url", FormatOption.Use.BOTH, "The URL, in place of path."),
          new FormatOption("user", FormatOption.Use.BOTH, "The login."),
          new FormatOption("password", FormatOption.Use.BOTH, "The password. Keep it in a secret."),
          new FormatOption(
              "driver",
              FormatOption.Use.BOTH,
              "The driver's class, if its jar does not register it."));

  private KnownFields() {}

  /** The required ones come first. */
  static Map<String, String> at(CursorPlace place) {
    FieldShape shape = place.shape(place.keyLevel());
    Map<String, String> fields = new LinkedHashMap<>();
    shape.keys().stream()
        .sorted(Comparator.comparing(key -> !shape.requires(key)))
        .forEach(key -> fields.put(key, shape.child(key).description()));
    if (shape.is("readOptions") || shape.is("writeOptions")) {
      place
          .within("input", "output")
          .flatMap(entry -> Cursor.text(entry, "format"))
          .ifPresent(format -> narrow(fields, format, shape.is("readOptions")));
    } else if (shape.is("arguments")) {
      parameters(place).forEach(name -> fields.put(name, "A parameter of the template."));
    }
    return fields;
  }

  /** Readers and connectors declare their options. The schema marks those that one format has. */
  private static void narrow(Map<String, String> options, String format, boolean reads) {
    Optional<InputFormat> files = InputFormat.ofFiles(format).filter(known -> reads);
    if (files.isPresent()) {
      List<String> names = ReadOptions.names(files.get());
      options.keySet().retainAll(names);
      names.forEach(name -> options.putIfAbsent(name, ""));
      return;
    }
    List<FormatOption> declared = declared(format);
    if (!declared.isEmpty()) {
      options.clear();
    }
    options
        .values()
        .removeIf(
            meaning ->
                OF_FORMAT
                    .matcher(meaning)
                    .results()
                    .anyMatch(only -> !only.group(1).equalsIgnoreCase(format)));
    declared.stream()
        .filter(
            option -> option.use() != (reads ? FormatOption.Use.OUTPUT : FormatOption.Use.INPUT))
        .forEach(option -> options.put(option.name(), option.meaning()));
  }

  private static List<FormatOption> declared(String format) {
    if (Location.isDatabase(format)) {
      return Stream.concat(OF_DATABASES.stream(), TableChange.OPTIONS.stream()).toList();
    }
    try {
      return FileSource.reads(format)
          ? List.of()
          : RunFormats.declaredOptions(format, new Origin("", Span.NONE));
    } catch (TeckelException notInstalled) {
      return List.of();
    }
  }

  private static List<String> parameters(CursorPlace place) {
    return place
        .within("transformation")
        .flatMap(CursorPlace::usedTemplate)
        .map(place.snapshot.outline().templates()::get)
        .flatMap(place::definition)
        .map(KnownFields::parameters)
        .orElse(List.of());
  }

  static List<String> parameters(Node template) {
    Node parameters = template.field("parameters").orElse(null);
    if (parameters instanceof Node.Sequence names) {
      return names.items().stream()
          .filter(YamlScalar.class::isInstance)
          .map(name -> ((YamlScalar) name).value())
          .toList();
    }
    return parameters instanceof Node.Mapping defaults
        ? List.copyOf(defaults.entries().keySet())
        : List.of();
  }
}
