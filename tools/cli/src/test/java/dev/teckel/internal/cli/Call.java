package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one call of the command, in this JVM, printed and returned. */
public record Call(int status, String out, String err) {
  public static Call in(Path folder, String... words) {
    return of(folder, Map.of(), new byte[0], List.of(words));
  }

  public static Call of(
      Path folder, Map<String, String> variables, byte[] input, List<String> words) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("PATH", System.getenv("PATH"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        new Command(
                new CommandCall(
                    words,
                    folder,
                    environment,
                    new ByteArrayInputStream(input),
                    out,
                    err,
                    false,
                    Optional.empty()))
            .run();
    return new Call(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Standard error, with the time of the run left out. */
  String timeless() {
    return err.replaceFirst("done in \\d+\\.\\d\\d s", "done");
  }
}
