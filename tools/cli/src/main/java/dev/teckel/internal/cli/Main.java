package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.CommandCall;
import dev.teckel.internal.cli.args.Verb;
import dev.teckel.internal.cli.log.CommandLog;
import dev.teckel.internal.connector.Training;
import dev.teckel.internal.runtime.run.UnpackedLibraries;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Runs the command as a process: its streams, its signals and its exit status. */
public final class Main {
  private static final long SECONDS_TO_CLEAN_UP = 30;

  private Main() {}

  public static void main(String[] arguments) {
    CommandLog.install();
    if (arguments.length > 0 && Verb.opensData(arguments[0])) {
      HeadStart.begin();
    }
    if (Training.IS_ON) {
      Training.load(
          Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
              .map(Path::of)
              .toList(),
          Main.class.getClassLoader());
      NetworkTraining.run();
    }
    // Every option is read as text, so picocli need not load these types to convert to them.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    // Its search for Groovy would open every jar.
    System.setProperty("picocli.disable.closures", "true");
    Command command =
        new Command(
            new CommandCall(
                List.of(arguments),
                Path.of("").toAbsolutePath(),
                environment(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("teckel.terminal"),
                Optional.empty()));
    if (arguments.length > 0 && arguments[0].equals(Verb.LSP.word())) {
      // The standard streams carry the protocol, so no library may use them.
      System.setOut(System.err);
      System.setIn(InputStream.nullInputStream());
    }
    AtomicInteger status = new AtomicInteger(Command.FAILED);
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> stop(command, finished, status), "teckel-stop"));
    status.set(command.run());
    finished.countDown();
    System.exit(status.get());
  }

  /** On Ctrl-C or SIGTERM, lets the run clean up and say how it ended, and exits as it says. */
  private static void stop(Command command, CountDownLatch finished, AtomicInteger status) {
    if (finished.getCount() == 0) {
      return;
    }
    try {
      if (command.cancel()) {
        boolean inTime =
            finished.await(command.grace().toSeconds() + SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
        UnpackedLibraries.remove();
        Runtime.getRuntime().halt(inTime ? status.get() : Command.FAILED);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The environment as the user had it, before the start script replaced {@code LC_ALL}. */
  private static Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    String locale = System.getProperty("teckel.locale");
    if (locale != null && locale.isEmpty()) {
      environment.remove("LC_ALL");
    } else if (locale != null) {
      environment.put("LC_ALL", locale.substring(locale.indexOf('=') + 1));
    }
    return environment;
  }
}
