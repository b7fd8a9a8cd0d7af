package dev.teckel.internal.cli.args;

import dev.teckel.backend.BackendProvider;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that one call of the command sees of the world, so that many can share a JVM.
 *
 * @param terminal whether {@code err} can show a progress bar
 * @param backend the backend to use unless {@code --backend} names one
 */
public record CommandCall(
    List<String> arguments,
    Path workingDirectory,
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean terminal,
    Optional<BackendProvider> backend) {
  public CommandCall {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }
}
