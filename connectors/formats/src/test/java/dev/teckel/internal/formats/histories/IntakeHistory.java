package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.formats.histories.Landing.Row;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * After each night, every output of an incremental input holds each row that it was offered once.
 */
final class IntakeHistory extends RandomHistory {
  private final Landing landing = new Landing(this, "in#", true);
  private final boolean byCursor = oneIn(2);
  private final boolean upserts;
  private final String input;
  private final List<String> stores = new ArrayList<>();

  /** What each output must hold: by id where it upserts, and otherwise by a row's own number. */
  private final List<Map<Object, String>> expected = new ArrayList<>();

  /** The rows of the table, by their own numbers. */
  private final Map<Integer, long[]> table = new LinkedHashMap<>();

  private int lastRow;
  private long clock = 100;
  private String name = "t";

  IntakeHistory(int seed, Nights.Setting setting) {
    super(seed, setting);
    addOutput();
    upserts = stores.get(0).matches(".*(delta|iceberg|sqlite|postgres)") && oneIn(2);
    String lookback = upserts && oneIn(2) ? ", lookback: 2" : "";
    input =
        byCursor
            ? "format: jdbc, path: 'jdbc:sqlite:source#.db', options: {dbtable: v, incremental: cursor, cursor: n"
                + lookback
                + "}"
            : landing.fields("incremental: files");
  }

  private void addOutput() {
    stores.add(
        any(
            stores.isEmpty()
                ? setting.stores()
                : upserts ? List.of("sqlite", "delta") : LOCAL_STORES));
    expected.add(new LinkedHashMap<>());
  }

  @Override
  void begin() throws IOException {
    if (byCursor) {
      sql("PRAGMA journal_mode = WAL");
      sql("CREATE TABLE t (own INTEGER PRIMARY KEY, id INTEGER, n INTEGER)");
      sql("CREATE VIEW v AS SELECT id, n FROM t");
    }
    add();
  }

  @Override
  Entries nightly() {
    return entries(
        List.of("name: " + name + "#, " + input),
        List.of("name: r#, select: {from: " + name + "#, columns: [id, n]}"),
        List.of(),
        IntStream.range(0, stores.size())
            .mapToObj(
                i ->
                    "name: r#, mode: append, "
                        + place(stores.get(i), "r" + i + "#", upserts ? "upsertKeys: id" : ""))
            .toList());
  }

  @Override
  void failed(TeckelException failure) {
    throw failure;
  }

  @Override
  Entries reading() throws IOException {
    List<String> inputs = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    for (int i = 0; i < stores.size(); i++) {
      inputs.add(destination("found" + i + "#", stores.get(i), "r" + i + "#"));
      outputs.add(json("found" + i + "#"));
    }
    return entries(inputs, List.of(), List.of(), outputs);
  }

  @Override
  void judge(RunResult nightly, RunResult reading) throws IOException {
    offer();
    for (int i = 0; i < stores.size(); i++) {
      requireAlike(rows("found" + i + "#"), List.copyOf(expected.get(i).values()), false);
    }
  }

  /** Notes that the outputs have been offered what the input holds now. */
  private void offer() {
    for (Map<Object, String> rows : expected) {
      table.forEach(
          (own, row) -> rows.put(upserts ? row[0] : own, "{id=" + row[0] + ", n=" + row[1] + "}"));
      for (List<Row> file : landing.files.values()) {
        file.forEach(
            row ->
                rows.put(
                    row.id(), "{id=" + row.id() + (row.n() == null ? "" : ", n=" + row.n()) + "}"));
      }
    }
  }

  @Override
  void change() throws IOException {
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      changeOnce();
    }
  }

  private void changeOnce() throws IOException {
    switch (random.nextInt(10)) {
      case 0 -> {
        if (stores.size() < 2) {
          addOutput();
          tell("output added");
          add();
        }
      }
      case 1 -> {
        name = name.equals("t") ? "renamed" : "t";
        tell("input renamed");
      }
      case 2, 3 -> edit();
      case 4 -> remove();
      case 5 -> repeat();
      default -> add();
    }
  }

  @Override
  void add() throws IOException {
    if (!byCursor) {
      landing.add();
      return;
    }
    for (int rows = 1 + random.nextInt(3); rows > 0; rows--) {
      boolean ties = oneIn(2);
      clock += ties ? 0 : 1;
      long id = !upserts && lastRow > 0 && oneIn(3) ? lastRow : lastRow + 1;
      insert(id, ties ? "row that ties" : "later row");
    }
  }

  private void insert(long id, String what) throws IOException {
    table.put(++lastRow, new long[] {id, clock});
    tell(what + ": " + id + " at " + clock);
    sql("INSERT INTO t VALUES (" + lastRow + ", " + id + ", " + clock + ")");
  }

  private void repeat() throws IOException {
    if (byCursor) {
      tell("column added");
      sql("DROP VIEW v");
      sql("CREATE VIEW v AS SELECT id, n, 'x' AS c" + random.nextInt(3) + " FROM t");
    } else if (!landing.files.isEmpty()) {
      landing.deliverAgain();
    }
  }

  private void edit() throws IOException {
    if (byCursor && upserts && !table.isEmpty()) {
      int own = any(List.copyOf(table.keySet()));
      table.get(own)[1] = clock;
      tell("row updated: " + own + " at " + clock);
      sql("UPDATE t SET n = " + clock + " WHERE own = " + own);
    } else if (!byCursor && !landing.files.isEmpty() && upserts) {
      landing.change();
    } else if (!byCursor && !landing.files.isEmpty()) {
      String file = landing.anyFile();
      List<Row> rows = landing.files.get(file);
      if (rows.stream().anyMatch(row -> expected.get(0).containsKey(row.id()))) {
        tell("changed file refused: " + file);
        landing.put(file, landing.rows(1));
        assertThatThrownBy(() -> run(nightly())).hasMessageContaining("which has changed");
        landing.put(file, rows);
      }
    }
  }

  /** No row goes that a later one could be mistaken for. */
  private void remove() throws IOException {
    if (byCursor) {
      table.values().removeIf(row -> row[1] < clock);
      tell("old rows deleted");
      sql("DELETE FROM t WHERE n < " + clock);
    } else {
      landing.remove();
    }
  }

  private void sql(String statement) throws IOException {
    try (Connection source = DriverManager.getConnection("jdbc:sqlite:" + path("source#.db"))) {
      source.createStatement().execute(statement);
    } catch (SQLException failure) {
      throw new IOException(failure);
    }
  }
}
