package dev.teckel.internal.bridge.process;

import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What an interpreter has of an engine, as a child that starts in it reports.
 *
 * @param version empty unless the package works
 * @param problem why it does not
 */
public record Installation(Optional<String> version, String problem) {
  static Installation in(Path python, PythonPackage engine, Map<String, String> environment) {
    try {
      Child child = Child.start(new Child.Kind(engine, python, 1), environment);
      try {
        return new Installation(Optional.of(child.version()), "");
      } finally {
        child.kill();
      }
    } catch (EngineFailure missing) {
      return new Installation(Optional.empty(), missing.gist());
    } catch (Child.Died | IOException broken) {
      return new Installation(Optional.empty(), String.valueOf(broken.getMessage()));
    }
  }

  /** Whether the package starts in the interpreter that a run would take. */
  public static boolean works(
      PythonPackage engine, Map<String, String> options, Map<String, String> environment) {
    try {
      return in(Interpreters.find(engine, options, environment), engine, environment)
          .version
          .filter(version -> !engine.isOutdated(version))
          .isPresent();
    } catch (TeckelException noPython) {
      return false;
    }
  }

  /** One line about the interpreter that a run would take. */
  public static String describe(
      PythonPackage engine, Map<String, String> options, Map<String, String> environment) {
    boolean named = Interpreters.isNamed(options, environment);
    Path python;
    try {
      python = Interpreters.find(engine, options, environment);
    } catch (TeckelException absent) {
      return named
          ? "not ready: " + absent.diagnostics().get(0).message()
          : "not ready: there is no Python; install it, and run `" + engine.installCommand() + "`";
    }
    // An interpreter that is named wins over the one that Teckel would install.
    String remedy = "; run `" + (named ? engine.pipCommand(python) : engine.installCommand()) + "`";
    Installation found = in(python, engine, environment);
    if (found.version.isEmpty()) {
      return found.problem.equals("No module named '" + engine.name() + "'")
          ? "missing from " + python + remedy
          : "broken in " + python + " (" + found.problem.replaceAll("\\s+", " ") + ")" + remedy;
    }
    String version = found.version.get();
    return engine.isTested(version)
        ? version + ", in " + python
        : version
            + ", in "
            + python
            + (engine.isOutdated(version) ? ", is too old" : ", is untested")
            + remedy;
  }
}
