package dev.teckel.internal.runtime.run;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.TextTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Where the time of a run went, by asset. */
public final class Profile {
  /** Lines below this many seconds are summed up as one. */
  private static final double NEGLIGIBLE = 0.0005;

  private static final int MOST_LINES = 25;

  private record Work(String asset, String kind) {}

  private record Cost(double seconds, long rows) {
    Cost plus(Cost other) {
      return new Cost(seconds + other.seconds, rows + other.rows);
    }
  }

  private final Map<Work, Cost> waits = new LinkedHashMap<>();
  private final Map<Work, Cost> operators = new LinkedHashMap<>();
  private volatile boolean wanted;

  /** The profile of a run, if the user asked for one. */
  public static Optional<Profile> of(BackendContext context) {
    return RunContext.behind(context)
        .map(run -> run.log().profile())
        .filter(profile -> profile.wanted);
  }

  /** Asks the backend for the times of its operators too. To be called before it is opened. */
  public void want() {
    wanted = true;
  }

  /** Does some work for an asset, and notes how long that took. */
  public <T> T waitingFor(String asset, String kind, Supplier<T> work) {
    long start = System.nanoTime();
    try {
      return work.get();
    } finally {
      add(waits, new Work(asset, kind), new Cost((System.nanoTime() - start) / 1e9, 0));
    }
  }

  /** Notes the time that the engine's threads spent in an operator, and the rows that it gave. */
  public void operator(String asset, String kind, double seconds, long rows) {
    add(operators, new Work(asset, kind), new Cost(seconds, rows));
  }

  private synchronized void add(Map<Work, Cost> costs, Work work, Cost cost) {
    costs.merge(work, cost, Cost::plus);
  }

  public synchronized String text(Map<String, Duration> phases) {
    List<String> lines = new ArrayList<>();
    lines.add(
        phases.entrySet().stream()
            .map(phase -> phase.getKey() + " " + seconds(phase.getValue().toNanos() / 1e9) + " s")
            .collect(Collectors.joining(", ", "profile: ", "")));
    table(
        "the run waited, for several things at once and with the steps before each:", waits, lines);
    table("the engine's threads worked:", operators, lines);
    return String.join("\n", lines) + "\n";
  }

  private static void table(String title, Map<Work, Cost> costs, List<String> lines) {
    if (costs.isEmpty()) {
      return;
    }
    List<Map.Entry<Work, Cost>> sorted = new ArrayList<>(costs.entrySet());
    sorted.sort(Comparator.comparingDouble(entry -> -entry.getValue().seconds()));
    TextTable table = new TextTable().alignRight(0);
    int shown = 0;
    double rest = 0;
    for (Map.Entry<Work, Cost> entry : sorted) {
      Cost cost = entry.getValue();
      if (shown < MOST_LINES && cost.seconds() >= NEGLIGIBLE) {
        String rows = cost.rows() == 0 ? "" : String.format(Locale.ROOT, "rows: %,d", cost.rows());
        table.row(
            seconds(cost.seconds()) + " s", entry.getKey().asset(), entry.getKey().kind(), rows);
        shown++;
      } else {
        rest += cost.seconds();
      }
    }
    if (shown < sorted.size()) {
      table.row(seconds(rest) + " s", "(all else)");
    }
    lines.add("\n" + title + "\n" + table.text("  ").stripTrailing());
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }
}
