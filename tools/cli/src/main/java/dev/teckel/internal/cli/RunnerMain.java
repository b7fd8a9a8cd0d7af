package dev.teckel.internal.cli;

import dev.teckel.internal.cli.log.CommandLog;
import dev.teckel.internal.worker.Worker;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The process in which a worker runs jobs. It writes to the worker's log. */
public final class RunnerMain {
  private RunnerMain() {}

  /** What follows Java's own options. */
  static List<String> call(boolean verbose) {
    return List.of(RunnerMain.class.getName(), Boolean.toString(verbose));
  }

  public static void main(String[] arguments) throws IOException {
    CommandLog.install();
    HeadStart.begin();
    FileOutputStream log = new FileOutputStream(FileDescriptor.err);
    PrintStream lines = new PrintStream(log, true, StandardCharsets.UTF_8);
    // In one write, so that the lines of several processes do not mix.
    CommandLog.sendWorkerLogTo(
        line -> lines.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8)),
        Boolean.parseBoolean(arguments[0]));
    Worker.starter().runJobs();
    System.exit(0);
  }
}
