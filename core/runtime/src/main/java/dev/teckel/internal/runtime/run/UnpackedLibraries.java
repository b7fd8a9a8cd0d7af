package dev.teckel.internal.runtime.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The native libraries that jars unpack into the temporary folder. Each removes its own only when
 * the JVM exits in order, which a stopped or killed run does not.
 */
public final class UnpackedLibraries {
  /** For one that cannot be loaded. */
  public static final String HELP =
      "if the temporary folder is mounted `noexec`, name another with Java's option `-Djava.io.tmpdir`";

  /** The names that the jars make up. A library that was installed has none of these. */
  private static final Pattern UNPACKED =
      Pattern.compile(
          "(?m) (/.*/(?:sqlite-[^/\\n]+-libsqlitejdbc|snappy-[\\d.]+-[\\p{XDigit}-]{36}-libsnappyjava|liblz4-java-\\d+)\\.so)$");

  private UnpackedLibraries() {}

  /** Removes the files of those that this process has loaded, and so no longer needs. */
  public static void remove() {
    try {
      Matcher mapped =
          UNPACKED.matcher(
              Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1));
      while (mapped.find()) {
        String file =
            new String(
                mapped.group(1).getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        Files.deleteIfExists(Path.of(file));
        Files.deleteIfExists(Path.of(file + ".lck"));
      }
    } catch (IOException notLinux) {
      // They are still removed after a run that ends by itself.
    }
  }
}
