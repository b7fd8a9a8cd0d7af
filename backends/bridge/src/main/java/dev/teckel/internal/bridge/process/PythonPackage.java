package dev.teckel.internal.bridge.process;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An engine's Python package.
 *
 * @param name that of the backend, the package and its module
 * @param tested the version that {@code teckel backends install} takes
 * @param series what every version that counts as tested starts with
 * @param companions the other packages that the scripts use, at their tested versions
 * @param anchor a class beside which the scripts lie
 * @param scripts the engine's side of the bridge, {@code engine.py} among them
 * @param threadsVariable the variable of the environment that sizes the engine's pool of threads
 */
public record PythonPackage(
    String name,
    String tested,
    String series,
    List<String> companions,
    Class<?> anchor,
    List<String> scripts,
    String threadsVariable) {
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

  public boolean isTested(String version) {
    return version.startsWith(series);
  }

  /**
   * Whether a version comes before the tested ones, and so has faults that nothing works around.
   */
  boolean isOutdated(String version) {
    return Arrays.compare(numbers(version), numbers(series)) < 0;
  }

  private static int[] numbers(String version) {
    return NUMBER
        .matcher(version)
        .results()
        .mapToInt(found -> Integer.parseInt(found.group()))
        .toArray();
  }

  /** The command that makes the backend ready. */
  public String installCommand() {
    return "teckel backends install " + name;
  }

  /** The command that puts the tested version into an interpreter of the user's own. */
  String pipCommand(Path python) {
    return python + " -m pip install " + name + "==" + tested;
  }

  /** What pip is asked for. */
  List<String> requirements() {
    return Stream.concat(Stream.of(name + "==" + tested), companions.stream()).toList();
  }
}
