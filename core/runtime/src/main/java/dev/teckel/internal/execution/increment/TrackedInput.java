package dev.teckel.internal.execution.increment;

import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.internal.connector.input.FileHistory.SeenFile;
import dev.teckel.internal.execution.DescribedInput;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.plan.increment.PlanDigest;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.runtime.http.WebResource;
import dev.teckel.model.InputSource;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An input of incremental outputs, as this run finds it. */
final class TrackedInput {
  private final InputSource declared;
  private final DescribedInput table;
  private final Workspace workspace;
  private final Optional<List<SeenFile>> files;
  private final String version;

  /** Takes an input that has been described. */
  TrackedInput(InputSource declared, DescribedInput table, Workspace workspace) {
    this.declared = declared;
    this.table = table;
    this.workspace = workspace;
    files = table.history().map(history -> history.files().stream().map(this::named).toList());
    Digest digest = new Digest();
    files.ifPresent(all -> all.forEach(file -> digest.add(file.name()).add(file.version())));
    version =
        files.isPresent()
            ? digest.toString()
            : table.version().map(own -> digest.add(own).toString()).orElse("");
  }

  String name() {
    return declared.name();
  }

  /** A digest of its rows; empty if nothing tells whether they have changed. */
  String version() {
    return version;
  }

  boolean hasFiles() {
    return files.isPresent();
  }

  /** Under the names that a checkpoint has for them. */
  List<SeenFile> files() {
    return files.orElse(List.of());
  }

  /** Whether its path names one file, and so can never give a second. */
  boolean isOneFile() {
    return files().size() == 1 && declared.path().endsWith(lastName(files().get(0).name()));
  }

  private static String lastName(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** The same scan of only some files, with the key that is given for each. */
  RowWise.Keyed scan(Plan.Scan scan, Map<String, String> keys) {
    Map<String, String> byDisplay = new HashMap<>();
    keys.forEach((name, key) -> byDisplay.put(display(declared, name, workspace), key));
    Symbol key = new Symbol(SimpleType.STRING);
    return new RowWise.Keyed(table.readParts(scan, byDisplay, key), key);
  }

  /** What decides the values of a scan's columns, besides the files. */
  String meaning(Plan.Scan scan) {
    StringJoiner text = new StringJoiner("\n").add(name()).add(reading(declared));
    if (new OptionValues(declared).text("fileColumn").isPresent()) {
      files().stream()
          .findFirst()
          .ifPresent(
              file -> text.add("" + file.name().equals(display(declared, file.name(), workspace))));
    }
    columns(scan).forEach((name, meaning) -> text.add(name).add(meaning));
    return text.toString();
  }

  /** The type and the spelling of each column that a scan reads. */
  Map<String, String> columns(Plan.Scan scan) {
    return meanings(scan.columns().values().stream().map(table.schema().fields()::get).toList());
  }

  private Map<String, String> meanings(List<StructType.Field> fields) {
    Map<String, String> columns = new LinkedHashMap<>();
    fields.forEach(field -> columns.put(field.name(), meaning(field)));
    return columns;
  }

  private String meaning(StructType.Field column) {
    return (SchemaText.of(column.type()) + " " + table.spelling(column.name())).strip();
  }

  /** The entry of a checkpoint that has had these files. */
  State.Input entry(Optional<State.Input> before, List<SeenFile> had) {
    FileHistory now = table.history().orElse(FileHistory.NONE);
    return new State.Input(
        name(),
        place(declared),
        reading(declared),
        version,
        changes(before),
        meanings(table.schema().fields()),
        new FileHistory(had, now.orderedText(), now.formerOutlines()),
        Optional.empty(),
        Optional.empty());
  }

  long changes(Optional<State.Input> before) {
    return before.map(old -> old.changes() + (old.version().equals(version) ? 0 : 1)).orElse(0L);
  }

  /** What some checkpoints know of an input, under the names that its source gives its files. */
  static FileHistory history(InputSource input, List<State.Input> entries, Workspace workspace) {
    List<SeenFile> files = new ArrayList<>();
    Set<String> orderedText = new HashSet<>();
    List<String> former = new ArrayList<>();
    for (State.Input entry : entries) {
      boolean alike = entry.reading().equals(reading(input));
      for (SeenFile file : files(input, entry)) {
        files.add(
            new SeenFile(
                display(input, file.name(), workspace),
                file.stamp(),
                file.version(),
                file.outline()));
      }
      if (alike) {
        orderedText.addAll(entry.history().orderedText());
        former.addAll(entry.history().formerOutlines());
      }
    }
    return new FileHistory(files, orderedText, former);
  }

  /** The files of an entry, under the names that they would get now. */
  List<SeenFile> renamed(State.Input entry) {
    return history(declared, List.of(entry), workspace).files().stream().map(this::named).toList();
  }

  /** The files of an entry, without the outlines that were made under other options. */
  private static List<SeenFile> files(InputSource input, State.Input entry) {
    return entry.reading().equals(reading(input))
        ? entry.history().files()
        : entry.history().files().stream()
            .map(file -> new SeenFile(file.name(), file.stamp(), file.version(), Optional.empty()))
            .toList();
  }

  /**
   * A name is relative if the document's path is, so that it does not depend on where a run starts.
   */
  private SeenFile named(SeenFile file) {
    if (!Location.of(declared).isLocal()) {
      return file;
    }
    Path path = workspace.base().resolve(file.name());
    boolean absolute = declared.path().startsWith("/") || declared.path().startsWith("file:");
    String name = (absolute ? path : workspace.base().relativize(path)).toString();
    return new SeenFile(name, file.stamp(), file.version(), file.outline());
  }

  private static String display(InputSource input, String name, Workspace workspace) {
    return Location.of(input).isLocal()
        ? workspace.display(workspace.base().resolve(name).normalize())
        : name;
  }

  static String place(InputSource input) {
    OptionValues options = new OptionValues(input);
    String address = options.text("url").orElse(input.path());
    return new Digest()
        .add(
            OptionValues.isOnTheWeb(input.path())
                ? new WebResource(input).name()
                : Credentials.removed(address))
        .add(options.table().or(() -> options.text("query")).orElse(""))
        .toString();
  }

  static String reading(InputSource input) {
    return PlanDigest.of(
        List.of(Outlines.VERSION, input.format(), settings(input.options())), scan -> "");
  }

  /** The options that bear on rows, so without logins. */
  static Map<String, String> settings(Map<String, String> options) {
    Map<String, String> settings = new TreeMap<>(options);
    settings
        .keySet()
        .removeIf(
            name ->
                OptionValues.isOfStore(name)
                    || name.startsWith("x-")
                    || Stream.of("user", "password", "url", "token", "credential")
                        .anyMatch(name::equalsIgnoreCase));
    return settings;
  }
}
