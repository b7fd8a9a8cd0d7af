package dev.teckel.internal.formats.histories;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import dev.teckel.model.run.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays some histories side by side as one pipeline, since opening an engine costs more than their
 * rows do. All that lasts from night to night is in the folder `out`.
 */
public final class Nights {
  /** The fields of a destination that is no local one, by the name of its store. */
  public interface Stores {
    String in(String store, String... options);
  }

  /**
   * Where histories take place.
   *
   * @param tally counts what happens in them
   */
  public record Setting(
      Path folder, String backend, List<String> stores, Stores remote, Map<String, Integer> tally) {
    JobBuilder job(Entries entries) {
      return Teckel.job()
          .document("p.yaml", entries.yaml())
          .baseDirectory(folder)
          .backend(backend)
          .threads(1);
    }
  }

  private static final int NIGHTS = 3;

  /** About as many steps as publishing one output to a disk takes. */
  private static final int STEPS = 12;

  private final Setting setting;
  private final Random random;

  private Nights(Setting setting, int seed) {
    this.setting = setting;
    random = new Random(new SplittableRandom(~seed).nextLong());
  }

  /** Plays the histories of so many seeds. */
  public static void play(int from, int count, Setting setting) throws IOException {
    List<RandomHistory> all =
        IntStream.range(from, from + count)
            .mapToObj(
                seed ->
                    seed % 3 == 0
                        ? new IntakeHistory(seed, setting)
                        : new RefreshHistory(seed, setting))
            .toList();
    Nights nights = new Nights(setting, from);
    for (int night = 0; night < NIGHTS; night++) {
      for (RandomHistory history : all) {
        history.narrating(night == 0 ? history::begin : history::change);
      }
      nights.compare(nights.run(all));
    }
  }

  /** The result of each history that did not fail as a full run does. */
  private Map<RandomHistory, RunResult> run(List<RandomHistory> histories) throws IOException {
    Map<RandomHistory, RunResult> results = new LinkedHashMap<>();
    try {
      RunResult result = night(histories);
      histories.forEach(history -> results.put(history, result));
    } catch (TeckelException failure) {
      if (histories.size() == 1) {
        histories.get(0).narrating(() -> histories.get(0).failed(failure));
        return results;
      }
      for (RandomHistory history : histories) {
        if (failure.diagnostics().stream()
            .anyMatch(problem -> history.owns(problem.asset().orElse("")))) {
          results.putAll(run(List.of(history)));
          results.putAll(run(histories.stream().filter(other -> !other.equals(history)).toList()));
          return results;
        }
      }
      throw failure;
    }
    return results;
  }

  /** Runs a night to its end. Now and then a first try is killed, or a second run overtakes it. */
  private RunResult night(List<RandomHistory> histories) throws IOException {
    Entries nightly = Entries.of(histories.stream().map(RandomHistory::nightly).toList());
    int mishap = random.nextInt(12);
    if (mishap < 2 && RandomHistory.LOCAL_STORES.containsAll(setting.stores())) {
      kill(nightly, histories);
    } else if (mishap == 2) {
      overtake(nightly, histories);
    }
    return run(setting.job(nightly), histories);
  }

  private static RunResult run(JobBuilder job, List<RandomHistory> histories) {
    RunResult result = job.build().run();
    for (OutputResult output : result.outputs()) {
      Work work = output.work().orElseThrow();
      histories.stream()
          .filter(history -> history.owns(output.asset()))
          .forEach(history -> history.tell("way " + work.way() + ": " + work.detail()));
    }
    return result;
  }

  /** Puts the destinations back as they were at one step of publishing, as a kill leaves them. */
  private void kill(Entries nightly, List<RandomHistory> histories) throws IOException {
    Path out = setting.folder().resolve("out");
    Path left = setting.folder().resolve("left");
    int step = random.nextInt(1 + STEPS * histories.size() / 2);
    AtomicInteger steps = new AtomicInteger();
    CommitSteps.listener =
        () -> {
          if (steps.getAndIncrement() == step) {
            copy(out, left);
          }
        };
    try {
      run(setting.job(nightly), histories);
    } finally {
      CommitSteps.listener = () -> {};
      if (Files.exists(left)) {
        histories.forEach(history -> history.tell("killed: at step " + step + " of " + steps));
        Disk.deleteTree(out);
        Files.move(left, out);
      }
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

  /** Once the first run has opened an input, more rows come, and a second run goes all the way. */
  private void overtake(Entries nightly, List<RandomHistory> histories) {
    FutureTask<RunResult> second =
        new FutureTask<>(
            () -> {
              for (RandomHistory history : histories) {
                history.add();
              }
              return run(setting.job(nightly), histories);
            });
    RunListener starting =
        new RunListener() {
          @Override
          public void inputOpened(String asset, String format, String path) {
            second.run();
          }
        };
    try {
      setting.job(nightly).listener(starting).build().run();
      histories.forEach(history -> history.tell("overtaken, and idle"));
    } catch (TeckelException lost) {
      histories.forEach(history -> history.tell("overtaken, and failed: " + lost.getMessage()));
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

  private void compare(Map<RandomHistory, RunResult> results) throws IOException {
    List<Entries> readings = new ArrayList<>();
    for (RandomHistory history : results.keySet()) {
      readings.add(history.reading());
    }
    if (!readings.isEmpty()) {
      RunResult full = setting.job(Entries.of(readings)).build().run();
      results.forEach((history, nightly) -> history.narrating(() -> history.judge(nightly, full)));
    }
  }
}
