package dev.teckel.internal.files.read.open;

import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.PlainBounds;
import dev.teckel.internal.files.read.value.DecimalMarks;
import dev.teckel.internal.files.read.value.Inference;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.internal.files.read.value.Verdict;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.ColumnBounds;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns that {@code key=value} folders give. */
public final class Partitions {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** For each key, its text in each list of folders that has it. */
  private final Map<String, Map<List<String>, String>> texts = new LinkedHashMap<>();

  public Partitions(Origin origin, List<InputFile> files) {
    for (InputFile file : files) {
      for (String folder : file.folders()) {
        int equals = folder.indexOf('=');
        if (equals > 0) {
          add(
              origin,
              file,
              PercentEncoding.decode(folder.substring(0, equals)),
              folder.substring(equals + 1));
        }
      }
    }
  }

  private void add(Origin origin, InputFile file, String key, String text) {
    String outer =
        texts.computeIfAbsent(key, absent -> new LinkedHashMap<>()).put(file.folders(), text);
    if (outer != null && !outer.equals(text)) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  origin, file.display(), "its folders give two values for `" + key + "`")
              .withHelp("set `folderColumns: false` to take no columns from folders"));
    }
  }

  public Set<String> keys() {
    return Collections.unmodifiableSet(texts.keySet());
  }

  /** Whether a folder above the file has this key. */
  boolean covers(InputFile file, String key) {
    return texts.getOrDefault(key, Map.of()).containsKey(file.folders());
  }

  /**
   * The type of a key, inferred from all its values. Only ISO dates count, as writers of partitions
   * use no other.
   */
  DataType infer(String key) {
    Set<String> values =
        texts.getOrDefault(key, Map.of()).values().stream()
            .filter(text -> !text.equals(NULL))
            .map(PercentEncoding::decode)
            .collect(Collectors.toSet());
    Inference inference = new Inference(true, Optional.empty(), Optional.empty());
    long facts = 0;
    for (String text : values) {
      byte[] value = text.getBytes(StandardCharsets.UTF_8);
      facts = inference.check(value, 0, value.length, facts);
    }
    ValueReader reader =
        Verdict.of(facts, DecimalMarks.POINTS, Optional.empty(), Optional.empty()).orElseThrow();
    return !reader.respells(facts) && keepsApart(reader, values)
        ? reader.type()
        : SimpleType.STRING;
  }

  /** Two folders are two values, which `2.1` and `2.10` are not as numbers. */
  private static boolean keepsApart(ValueReader reader, Set<String> values) {
    Set<Object> read = new HashSet<>();
    for (String value : values) {
      String plain = reader.plain(value);
      // Adding zero makes one value of -0.0 and 0.0.
      if (plain == null
          || !read.add(
              reader.type().isFloating() ? (Object) (Double.parseDouble(plain) + 0.0) : plain)) {
        return false;
      }
    }
    return true;
  }

  /** The plain text of a key's value for a file; nothing for NULL. */
  Optional<String> value(Origin origin, InputFile file, String key, DataType type) {
    String text = texts.getOrDefault(key, Map.of()).getOrDefault(file.folders(), NULL);
    if (text.equals(NULL)) {
      return Optional.empty();
    }
    ValueReader reader = ValueReader.of(type);
    String plain = reader.plain(PercentEncoding.decode(text));
    if (plain == null) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  origin,
                  file.display(),
                  InputProblems.excerpt(PercentEncoding.decode(text))
                      + " in its folder's name is not "
                      + reader.expected()
                      + ", as the column `"
                      + key
                      + "` is")
              .withHelp("declare a type that holds it in `schema`, or set `folderColumns: false`"));
    }
    return Optional.of(plain);
  }

  /** What the folders tell of a column in a file. */
  public ColumnBounds bounds(Origin origin, InputFile file, String column, DataType type) {
    return covers(file, column)
        ? PlainBounds.of(value(origin, file, column, type), type)
        : ColumnBounds.UNKNOWN;
  }
}
