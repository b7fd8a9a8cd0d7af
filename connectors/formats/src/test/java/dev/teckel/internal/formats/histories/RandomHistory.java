package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Some nights of one pipeline, in a folder of its own. All that lasts between them is in `out`. */
public abstract class RandomHistory {
  /** The fields of a destination or a source that is no local one, by the name of its store. */
  public interface Stores {
    String in(String store, String... options);
  }

  /** Where a history takes place. */
  public record Setting(Path folder, String backend, List<String> stores, Stores remote) {}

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
  final Setting setting;
  final Path folder;
  final List<String> story = new ArrayList<>();
  private final Map<String, Integer> tally;

  RandomHistory(long seed, Setting setting, Map<String, Integer> tally) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.setting = setting;
    this.tally = tally;
    folder = setting.folder();
  }

  /** Plays the history of a seed, and counts what happened in it. */
  public static void play(long seed, Setting setting, Map<String, Integer> tally) {
    RandomHistory history =
        seed % 3 == 0
            ? new IntakeHistory(seed, setting, tally)
            : new RefreshHistory(seed, setting, tally);
    try {
      history.play();
    } catch (IOException | RuntimeException | AssertionError failure) {
      throw new AssertionError(
          "history " + seed + ":\n" + String.join("\n", history.story) + "\n" + failure, failure);
    }
  }

  abstract void play() throws IOException;

  void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  void tell(String what) {
    story.add(what);
    count(what.replaceFirst("(?s):.*", ""));
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** The fields of a destination, with which it is also read. */
  String place(String store, String name, String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    all.removeIf(String::isEmpty);
    if (!LOCAL_STORES.contains(store)) {
      // Unlike JSON, it has columns even without rows.
      return setting.remote().in(store, all.toArray(String[]::new)).replace("json", "parquet");
    }
    String format = store.replace("sqlite", "jdbc").replaceFirst(" .*", "");
    String path = "out/" + name + (store.endsWith("file") ? "." + format : "");
    if (store.equals("sqlite")) {
      path = "jdbc:sqlite:out/tables.db";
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

  JobBuilder job(String yaml) {
    return Teckel.job()
        .document("p.yaml", "version: '3.0'\n" + yaml)
        .baseDirectory(folder)
        .threads(1)
        .backend(setting.backend());
  }

  /**
   * Runs a night to its end. Now and then a first try is killed, or a second run overtakes it.
   *
   * @param meanwhile changes the inputs before the run that overtakes
   */
  RunResult night(String yaml, Change meanwhile) throws IOException {
    Files.createDirectories(folder.resolve("out"));
    if (oneIn(5) && LOCAL_STORES.containsAll(setting.stores())) {
      kill(yaml);
    } else if (oneIn(8)) {
      overtake(yaml, meanwhile);
    }
    RunResult result = job(yaml).build().run();
    result
        .outputs()
        .forEach(
            output ->
                output.work().ifPresent(work -> tell("way " + work.way() + ": " + work.detail())));
    return result;
  }

  interface Change {
    void make() throws IOException;
  }

  /**
   * Puts the destinations back as they were at one of the steps of publishing, as a kill leaves
   * them.
   */
  private void kill(String yaml) throws IOException {
    Path out = folder.resolve("out");
    Path left = folder.resolve("left");
    int step = random.nextInt(2 << random.nextInt(5));
    AtomicInteger steps = new AtomicInteger();
    CommitSteps.listener =
        () -> {
          if (steps.getAndIncrement() == step) {
            copy(out, left);
          }
        };
    try {
      job(yaml).build().run();
    } finally {
      CommitSteps.listener = () -> {};
    }
    if (Files.exists(left)) {
      tell("killed: at step " + step + " of " + steps);
      Disk.deleteTree(out);
      Files.move(left, out);
    }
  }

  private static void copy(Path from, Path to) {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path path : all.toList()) {
        Files.copy(
            path, to.resolve(from.relativize(path).toString()), StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void overtake(String yaml, Change meanwhile) {
    FutureTask<RunResult> second =
        new FutureTask<>(
            () -> {
              meanwhile.make();
              return job(yaml).build().run();
            });
    RunListener starting =
        new RunListener() {
          @Override
          public void inputOpened(String asset, String format, String path) {
            second.run();
          }
        };
    try {
      job(yaml).listener(starting).build().run();
      tell("overtaken, and idle");
    } catch (TeckelException lost) {
      tell("overtaken, and failed: " + lost.getMessage());
    }
    second.run();
    try {
      second.get();
    } catch (ExecutionException | InterruptedException failure) {
      throw failure.getCause() instanceof TeckelException own
          ? own
          : new IllegalStateException(failure);
    }
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  /** The entry of an output that writes an asset to a JSON file of its name. */
  static String json(String asset) {
    return "  - {name: " + asset + ", format: json, path: " + asset + ".json, mode: overwrite}\n";
  }

  /** The entry of an input that reads a destination. JSON without rows tells no columns. */
  String reading(String asset, String store, String name) throws IOException {
    Path place = folder.resolve("out/" + name + (store.endsWith("file") ? ".json" : ""));
    boolean isEmpty =
        store.startsWith("json")
            && Disk.files(place).keySet().stream().allMatch(file -> file.toFile().length() == 0);
    return "  - {name: "
        + asset
        + ", "
        + place(store, name, isEmpty ? "schema: 'id long', missingColumns: 'null'" : "")
        + "}\n";
  }

  /**
   * Rows as text that does not depend on the types, or the order of columns, that a store gives
   * back.
   */
  List<String> rows(String file) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve(file))) {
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
