package dev.teckel.internal.formats.histories;

import dev.teckel.internal.runtime.json.JsonTree;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A folder of CSV or JSON files that come, change and go. */
final class Landing {
  /** A row. Its number may be a fraction, and only some files have its note. */
  record Row(long id, String day, String k, String n, String note) {}

  final Map<String, List<Row>> files = new TreeMap<>();
  private final RandomHistory history;
  private final String name;
  private final String format;
  private final boolean plain;
  private int count;
  private long lastId;

  /** A plain one has only whole numbers, and no further columns. */
  Landing(RandomHistory history, String name, boolean plain) {
    this.history = history;
    this.name = name;
    this.plain = plain;
    format = history.oneIn(4) ? "json" : "csv";
  }

  String fields(String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    if (format.equals("csv")) {
      all.add("header: true");
      all.add(
          history.oneIn(4) && plain
              ? "schema: 'id long, day date, k string, n long'"
              : "inferSchema: true");
    }
    return "format: " + format + ", path: " + name + ", options: {" + String.join(", ", all) + "}";
  }

  /** Adds a file after the others, or now and then among them. */
  String add() throws IOException {
    count++;
    boolean late = count > 1 && history.oneIn(3);
    String file = (late ? history.random.nextInt(count) + "-late" + count : count) + "." + format;
    history.tell((late ? "late file: " : "new file: ") + name + "/" + file);
    put(file, rows(count == 1 ? 3 : history.random.nextInt(5)));
    return file;
  }

  List<Row> rows(int many) {
    boolean noted = !plain && history.oneIn(6);
    boolean fractions = !plain && history.oneIn(10);
    int day = 1 + history.random.nextInt(4);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < many; i++) {
      boolean gaps = lastId > 0;
      rows.add(
          new Row(
              ++lastId,
              gaps && history.oneIn(12)
                  ? null
                  : "2025-03-0" + (history.oneIn(5) ? 1 + history.random.nextInt(4) : day),
              gaps && history.oneIn(8) ? null : history.any(List.of("a", "b", "c", "it's / 50%")),
              gaps && history.oneIn(8)
                  ? null
                  : history.random.nextInt(9) - 2 + (fractions ? ".25" : ""),
              noted ? "note" + lastId : null));
    }
    return rows;
  }

  void change() throws IOException {
    String file = anyFile();
    List<Row> rows = new ArrayList<>(files.get(file));
    rows.removeIf(row -> history.oneIn(2));
    rows.addAll(rows(history.random.nextInt(3)));
    history.tell("changed file: " + name + "/" + file);
    put(file, rows);
  }

  void deliverAgain() throws IOException {
    String file = anyFile();
    history.tell("file delivered again: " + name + "/" + file);
    Files.delete(history.path(name).resolve(file));
    put(file, files.get(file));
  }

  /** Removes a file, unless it is the last. */
  void remove() throws IOException {
    if (files.size() == 1) {
      return;
    }
    String file = anyFile();
    history.tell("removed file: " + name + "/" + file);
    Files.delete(history.path(name).resolve(file));
    files.remove(file);
  }

  String anyFile() {
    return history.any(List.copyOf(files.keySet()));
  }

  void put(String file, List<Row> rows) throws IOException {
    files.put(file, rows);
    boolean noted = rows.stream().anyMatch(row -> row.note() != null);
    StringBuilder text =
        new StringBuilder(
            format.equals("json") ? "" : noted ? "id,day,k,n,note\n" : "id,day,k,n\n");
    for (Row row : rows) {
      Map<String, Object> values = new LinkedHashMap<>();
      values.put("id", row.id());
      values.put("day", row.day());
      values.put("k", row.k());
      values.put("n", row.n() == null ? null : new BigDecimal(row.n()));
      if (noted) {
        values.put("note", row.note());
      }
      text.append(
              format.equals("json")
                  ? JsonTree.write(values)
                  : values.values().stream()
                      .map(value -> Objects.toString(value, ""))
                      .collect(Collectors.joining(",")))
          .append('\n');
    }
    history.story.add(text.toString().indent(4).stripTrailing());
    history.write(name + "/" + file, text.toString());
  }
}
