package dev.teckel.internal.testkit;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The temporary folder of one case. */
final class CaseFolder implements AutoCloseable {
  private final Path path;
  private final Map<String, byte[]> given = new HashMap<>();

  CaseFolder() throws IOException {
    path = Files.createTempDirectory("teckel-case-").toRealPath();
  }

  Path path() {
    return path;
  }

  void write(String name, Data content) throws IOException {
    byte[] bytes = bytes(content);
    given.put(name, bytes);
    Files.createDirectories(path.resolve(name).getParent());
    Files.write(path.resolve(name), bytes);
  }

  private static byte[] bytes(Data content) {
    if (content.value() instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    if (content.has("base64")) {
      return Base64.getMimeDecoder().decode(content.get("base64").text());
    }
    StringBuilder text = new StringBuilder(content.get("text").text());
    int times = content.has("times") ? Integer.parseInt(content.get("times").text()) : 0;
    for (int n = 1; n <= times; n++) {
      text.append(content.get("line").text().replace("{n}", Integer.toString(n)));
    }
    return encode(
        text + content.get("tail").text(),
        content.has("encoding") ? content.get("encoding").text() : "utf-8");
  }

  /** Cases name encodings as Python does. */
  private static byte[] encode(String text, String encoding) {
    return switch (encoding.toLowerCase(Locale.ROOT)) {
      case "utf-8-sig" -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_8);
      case "utf-16" -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE);
      case "utf-32" -> ("\uFEFF" + text).getBytes(Charset.forName("UTF-32LE"));
      default ->
          text.getBytes(
              Charset.forName(encoding.replaceFirst("(?i)^(latin|utf-16|utf-32)-", "$1")));
    };
  }

  boolean holds(String name) {
    return Files.exists(path.resolve(name));
  }

  boolean isUnchanged(String name) throws IOException {
    return Files.isRegularFile(path.resolve(name))
        && Arrays.equals(Files.readAllBytes(path.resolve(name)), given.get(name));
  }

  /** The text of a file, or of the visible files of a folder one after another. */
  String text(String name) throws IOException {
    Mismatch.require(holds(name), () -> name + " was not written");
    Path output = path.resolve(name);
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(part -> isVisible(output.relativize(part)))
              .sorted()
              .toList()) {
        text.append(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
      }
    }
    return text.toString();
  }

  private static boolean isVisible(Path relative) {
    for (Path name : relative) {
      if (name.toString().startsWith(".") || name.toString().startsWith("_")) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
