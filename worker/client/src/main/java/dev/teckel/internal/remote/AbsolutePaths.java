package dev.teckel.internal.remote;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Makes a run's relative paths absolute. The files are the worker's, so this goes by the text
 * alone, and leaves a path that is wrong for the worker to refuse.
 */
record AbsolutePaths(Path base) {
  InputSource of(InputSource input) {
    Map<String, String> options = new LinkedHashMap<>(input.options());
    options.replaceAll(
        (name, value) -> name.equalsIgnoreCase("badRecordsPath") ? of("", value) : value);
    return new InputSource(
        input.origin(), input.format(), of(input.format(), input.path()), options);
  }

  OutputSource of(OutputSource output) {
    return output.withPath(of(output.format(), output.path()));
  }

  private String of(String format, String path) {
    boolean stays =
        !Location.of(format, path).isLocal()
            || path.isBlank()
            || path.matches("(?is)(/|~/|file:/).*");
    return stays ? path : base.toString().replaceFirst("/?$", "/") + path;
  }
}
