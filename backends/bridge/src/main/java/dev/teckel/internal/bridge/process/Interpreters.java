package dev.teckel.internal.bridge.process;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the Python that runs an engine. */
public final class Interpreters {
  public static final String OPTION = "python";
  private static final String VARIABLE = "TECKEL_PYTHON";
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private Interpreters() {}

  /**
   * That of the option, the variable, the engine's own environment or the {@code PATH}, in this
   * order.
   */
  public static Path find(
      PythonPackage engine, Map<String, String> options, Map<String, String> environment) {
    Path own = inside(ownEnvironment(engine, environment));
    return !isNamed(options, environment) && isProgram(own)
        ? own
        : base(engine, options, environment);
  }

  static boolean isNamed(Map<String, String> options, Map<String, String> environment) {
    return !named(options, environment).isEmpty();
  }

  private static String named(Map<String, String> options, Map<String, String> environment) {
    return options.getOrDefault(OPTION, environment.getOrDefault(VARIABLE, ""));
  }

  /** The same without the engine's own environment, which is made with this one. */
  static Path base(
      PythonPackage engine, Map<String, String> options, Map<String, String> environment) {
    String named = named(options, environment);
    if (!named.isEmpty()) {
      return program(named, environment)
          .orElseThrow(
              () ->
                  TeckelException.failed(
                      Diagnostic.error(
                              ErrorCode.BACKEND,
                              (options.containsKey(OPTION)
                                      ? "the option `" + OPTION + "`"
                                      : VARIABLE)
                                  + " names `"
                                  + named
                                  + "`, which is no program")
                          .withHelp("name a Python interpreter that has `" + engine.name() + "`")));
    }
    return onPath(environment)
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(
                            ErrorCode.BACKEND,
                            "the " + engine.name() + " backend needs Python, and none was found")
                        .withHelp(
                            "install Python 3.11 or later, and run `"
                                + engine.installCommand()
                                + "`")));
  }

  /** The virtual environment in the user's cache that holds the tested version. */
  public static Path ownEnvironment(PythonPackage engine, Map<String, String> environment) {
    String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
    return (cache.isEmpty()
            ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache")
            : Path.of(cache))
        .resolve("teckel")
        .resolve(engine.name() + "-" + engine.tested());
  }

  /** The interpreter of a virtual environment. */
  public static Path inside(Path virtualEnvironment) {
    return virtualEnvironment.resolve(WINDOWS ? "Scripts/python.exe" : "bin/python");
  }

  public static Optional<Path> onPath(Map<String, String> environment) {
    return program("python3", environment).or(() -> program("python", environment));
  }

  private static Optional<Path> program(String name, Map<String, String> environment) {
    Stream<Path> places =
        name.contains("/") || name.contains(File.separator)
            ? Stream.of(Path.of(name))
            : Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, WINDOWS ? name + ".exe" : name));
    return places.filter(Interpreters::isProgram).map(Path::toAbsolutePath).findFirst();
  }

  private static boolean isProgram(Path path) {
    return Files.isRegularFile(path) && Files.isExecutable(path);
  }
}
