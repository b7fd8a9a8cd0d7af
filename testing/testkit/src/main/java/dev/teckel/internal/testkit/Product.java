package dev.teckel.internal.testkit;

import dev.teckel.backend.BackendProvider;
import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The command, in this JVM.
 *
 * @param options added to each {@code run}
 */
public record Product(BackendProvider backend, List<String> options) {
  private static final long TIMEOUT_SECONDS = 120;

  /** An exit status, and both streams as one text. */
  record Outcome(int status, String said) {}

  /** Other commands open the backend too, which then needs its own options. */
  private Stream<String> optionsFor(String verb) {
    return switch (verb) {
      case "run" -> options.stream();
      case "explain", "preview", "test" ->
          IntStream.range(1, options.size())
              .filter(i -> options.get(i - 1).equals("--backend-option"))
              .boxed()
              .flatMap(i -> options.subList(i - 1, i + 1).stream());
      default -> Stream.empty();
    };
  }

  Outcome run(Path folder, List<String> arguments, Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(variables);
    List<String> words = Stream.concat(arguments.stream(), optionsFor(arguments.get(0))).toList();
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Command command =
        new Command(
            new CommandCall(
                words,
                folder,
                environment,
                InputStream.nullInputStream(),
                said,
                said,
                false,
                Optional.of(backend)));
    FutureTask<Integer> status = new FutureTask<>(command::run);
    Thread thread = new Thread(status, "teckel-case");
    thread.setDaemon(true);
    thread.start();
    try {
      return new Outcome(
          status.get(TIMEOUT_SECONDS, TimeUnit.SECONDS), said.toString(StandardCharsets.UTF_8));
    } catch (TimeoutException e) {
      command.cancel();
      throw new Mismatch("no answer in " + TIMEOUT_SECONDS + " s");
    } catch (ExecutionException e) {
      throw new IllegalStateException("the command threw", e);
    } catch (InterruptedException e) {
      command.cancel();
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while a case ran", e);
    }
  }
}
