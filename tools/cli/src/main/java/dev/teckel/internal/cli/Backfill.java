package dev.teckel.internal.cli;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.EachValues;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;

/**
 * {@code run --each}: one ordinary run for each value of a variable, up to the first that fails.
 */
final class Backfill {
  private final Arguments arguments;
  private final Screen screen;
  private final EachValues each;
  private final Cancellation cancellation;

  Backfill(Arguments arguments, Screen screen, Cancellation cancellation) {
    this.arguments = arguments;
    this.screen = screen;
    this.cancellation = cancellation;
    each = arguments.value(Option.EACH, EachValues::parse).orElseThrow();
    if (arguments.pairs(Option.VAR).containsKey(each.variable())) {
      throw arguments.wrong("`--each` and `--var` both set `" + each.variable() + "`");
    }
  }

  /**
   * @param runner runs a job, says how it ended, and gives the exit status
   */
  int run(ToIntFunction<Job> runner) {
    long start = System.nanoTime();
    List<String> values = each.values();
    JobBuilder settings = Jobs.of(arguments);
    requireUsed(settings.variable(each.variable(), values.get(0)).build());
    if (values.size() > 1) {
      requireOwnPositions(settings, values);
    }
    for (int done = 0; done < values.size(); done++) {
      String value = values.get(done);
      reportTo(settings, value);
      Job job = settings.variable(each.variable(), value).listener(screen).build();
      if (cancellation.isStopped()) {
        return stop("before", done, done, Command.FAILED);
      }
      screen.startRun(label(done) + " (" + (done + 1) + " of " + values.size() + ")");
      int status = runner.applyAsInt(job);
      if (status != Command.SUCCEEDED) {
        boolean published =
            job.result().map(RunResult::publication).orElse(null) == RunResult.Publication.COMPLETE;
        return stop(published ? "after" : "at", done, published ? done + 1 : done, status);
      }
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    screen.progress(
        String.format(
            Locale.US, "%d of %d runs done in %.2f s", values.size(), values.size(), seconds));
    return Command.SUCCEEDED;
  }

  /** The same run many times over would append the same rows as often. */
  private void requireUsed(Job job) {
    boolean used;
    try {
      used =
          job.unwrap(JobViews.class)
              .within(session -> session.loader().usesVariable(each.variable()));
    } catch (TeckelException saidByTheFirstRun) {
      return;
    }
    if (!used) {
      throw arguments.wrong(
          "`--each` sets `"
              + each.variable()
              + "`, but the pipeline has no `${"
              + each.variable()
              + "}`");
    }
  }

  /** The first run would take all new rows, whatever its steps then keep of them. */
  private void requireOwnPositions(JobBuilder settings, List<String> values) {
    List<List<List<Object>>> positions = new ArrayList<>();
    try {
      for (String value : values.subList(0, 2)) {
        JobViews job = settings.variable(each.variable(), value).build().unwrap(JobViews.class);
        positions.add(job.within(session -> session.loader().positions()));
      }
    } catch (TeckelException saidByTheRun) {
      return;
    }
    for (List<Object> position : positions.get(0)) {
      if (positions.get(1).contains(position)) {
        throw arguments.wrong(
            "`--each` would give all new rows of input `"
                + position.get(0)
                + "` to its first run; remove `incremental`, or put `${"
                + each.variable()
                + "}` in the input's path");
      }
    }
  }

  private void reportTo(JobBuilder settings, String value) {
    arguments
        .text(Option.REPORT)
        .map(name -> name.replace("{" + each.variable() + "}", value.replace("/", "%2F")))
        .map(arguments::target)
        .ifPresent(settings::report);
  }

  private String label(int position) {
    return Credentials.hiddenInUrls(each.variable() + "=" + each.values().get(position));
  }

  private int stop(String when, int position, int done, int status) {
    int all = each.values().size();
    String end =
        "stopped " + when + " " + label(position) + ", with " + done + " of " + all + " runs done";
    screen.problem(done == all ? end : end + "; go on with:\n  " + command(done));
    return status;
  }

  /** This call for the values that are left, as a shell takes it, and without its passwords. */
  private String command(int done) {
    StringJoiner line = new StringJoiner(" ").add("teckel");
    String before = "";
    for (String word : arguments.call().arguments()) {
      String flag = Option.EACH.flag();
      String next =
          before.equals(flag)
              ? each.after(done)
              : word.startsWith(flag + "=") ? flag + "=" + each.after(done) : word;
      line.add(Words.forShell(Credentials.hidden(Credentials.hiddenInUrls(next))));
      before = word;
    }
    return line.toString();
  }
}
