package dev.teckel.internal.bridge.process;

import java.util.List;

/**
 * An engine's Python package.
 *
 * @param name that of the backend, the package and its module
 * @param tested the version that {@code teckel backends install} takes
 * @param series what every version that counts as tested starts with
 * @param anchor a class beside which the scripts lie
 * @param scripts the engine's side of the bridge, {@code engine.py} among them
 * @param threadsVariable the variable of the environment that sizes the engine's pool of threads
 */
public record PythonPackage(
    String name,
    String tested,
    String series,
    Class<?> anchor,
    List<String> scripts,
    String threadsVariable) {
  public boolean isTested(String version) {
    return version.startsWith(series);
  }

  /** The command that makes the backend ready. */
  public String installCommand() {
    return "teckel backends install " + name;
  }
}
