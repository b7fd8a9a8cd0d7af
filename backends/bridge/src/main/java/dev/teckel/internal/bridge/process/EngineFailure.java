package dev.teckel.internal.bridge.process;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An error that the engine raised while the child lives on. */
public final class EngineFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Pattern RAISED = Pattern.compile("teckel-raised:([0-9a-f]*)\\.");
  private static final Pattern REFUSED_WRITE =
      Pattern.compile(
          "No space left on device|Disk quota exceeded|File too large|Read-only file system");
  private static final int LONGEST = 500;

  EngineFailure(String message) {
    super(message);
  }

  /** The message of the guard that raised it, if one did. */
  public Optional<String> raised() {
    return RAISED
        .matcher(String.valueOf(getMessage()))
        .results()
        .findFirst()
        .map(found -> new String(HexFormat.of().parseHex(found.group(1)), StandardCharsets.UTF_8));
  }

  /** The system's reason, if a write found no room or no permission. */
  public Optional<String> refusedWrite() {
    return REFUSED_WRITE
        .matcher(String.valueOf(getMessage()))
        .results()
        .findFirst()
        .map(found -> found.group());
  }

  /** The start of the message, as one line. */
  public String gist() {
    String gist =
        String.valueOf(getMessage())
            .lines()
            .filter(line -> !line.isBlank())
            .limit(3)
            .collect(Collectors.joining(" "))
            .strip();
    return gist.length() > LONGEST ? gist.substring(0, LONGEST) + "..." : gist;
  }
}
