package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The nights of one pipeline. In its entries, {@code #} stands for what sets it apart from others.
 */
abstract class RandomHistory {
  interface Event {
    void happen() throws IOException;
  }

  static final List<String> LOCAL_STORES =
      List.of(
          "csv folder",
          "json folder",
          "parquet folder",
          "csv file",
          "json file",
          "parquet file",
          "delta",
          "sqlite");

  final Random random;
  final Nights.Setting setting;
  final List<String> story = new ArrayList<>();
  private final String suffix;

  RandomHistory(int seed, Nights.Setting setting) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.setting = setting;
    suffix = "_" + seed;
  }

  /** Makes the inputs of the first night. */
  abstract void begin() throws IOException;

  /** What happens between two nights. */
  abstract void change() throws IOException;

  /** More rows come. */
  abstract void add() throws IOException;

  abstract Entries nightly();

  /** The night's run has failed. */
  abstract void failed(TeckelException failure);

  /** What reads the destinations after a night, beside what they should hold. */
  abstract Entries reading() throws IOException;

  abstract void judge(RunResult nightly, RunResult reading) throws IOException;

  /** A failure tells the whole story. */
  void narrating(Event event) {
    try {
      Files.createDirectories(path("out"));
      event.happen();
    } catch (IOException | RuntimeException | AssertionError failure) {
      throw new AssertionError(
          nightly().yaml() + String.join("\n", story) + "\n" + failure, failure);
    }
  }

  boolean owns(String asset) {
    return asset.endsWith(suffix);
  }

  Entries entries(
      List<String> inputs, List<String> steps, List<String> suites, List<String> outputs) {
    return new Entries(inputs, steps, suites, outputs).naming(suffix);
  }

  void run(Entries entries) {
    setting.job(entries).build().run();
  }

  Path path(String name) {
    return setting.folder().resolve(name.replace("#", suffix));
  }

  void tell(String what) {
    story.add(what);
    setting.tally().merge(what.replaceFirst("(?s):.*", ""), 1, Integer::sum);
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  static String localPath(String store, String name) {
    return "out/" + name + (store.endsWith("file") ? "." + store.replaceFirst(" .*", "") : "");
  }

  /** The fields of a destination, with which it is also read. */
  String place(String store, String name, String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    all.removeIf(String::isEmpty);
    if (!LOCAL_STORES.contains(store)) {
      // Unlike JSON, Parquet has columns even without rows.
      return setting.remote().in(store, all.toArray(String[]::new)).replace("json", "parquet");
    }
    String format = store.replace("sqlite", "jdbc").replaceFirst(" .*", "");
    String path = localPath(store, name);
    if (store.equals("sqlite")) {
      path = "jdbc:sqlite:out/tables#.db";
      all.add("dbtable: " + name);
    } else if (format.equals("csv")) {
      all.add("header: true");
    }
    return "format: "
        + format
        + ", path: '"
        + path
        + "', options: {"
        + String.join(", ", all)
        + "}";
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
  }

  /** The entry of an output that writes an asset to a JSON file of its name. */
  static String json(String asset) {
    return "name: " + asset + ", format: json, path: " + asset + ".json, mode: overwrite";
  }

  /** The entry of an input that reads a destination. JSON without rows tells no columns. */
  String destination(String asset, String store, String name) throws IOException {
    boolean isEmpty =
        store.startsWith("json")
            && Disk.files(path(localPath(store, name))).keySet().stream()
                .allMatch(file -> file.toFile().length() == 0);
    return "name: "
        + asset
        + ", "
        + place(
            store,
            name,
            store.startsWith("csv") ? "skipFooter: 0" : "",
            isEmpty ? "schema: 'id long', missingColumns: 'null'" : "");
  }

  /**
   * Rows as text that depends neither on the types nor on the order of columns that a store gives.
   */
  List<String> rows(String asset) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String line : Files.readAllLines(path(asset + ".json"))) {
      Map<String, String> row = new TreeMap<>();
      ((Map<?, ?>) JsonTree.read(line))
          .forEach((name, value) -> row.put(name.toString(), plain(value)));
      row.values().removeIf(String::isEmpty);
      rows.add(row.toString());
    }
    return rows;
  }

  private static String plain(Object value) {
    String text = value == null ? "" : value.toString();
    return text.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")
        ? new BigDecimal(text).round(new MathContext(9)).stripTrailingZeros().toPlainString()
        : text;
  }

  static void requireAlike(List<String> found, List<String> expected, boolean ordered) {
    assertThat(ordered ? found : found.stream().sorted().toList())
        .isEqualTo(ordered ? expected : expected.stream().sorted().toList());
  }
}
