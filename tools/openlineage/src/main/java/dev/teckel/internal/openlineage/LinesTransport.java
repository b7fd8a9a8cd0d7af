package dev.teckel.internal.openlineage;

import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import io.openlineage.client.transports.Transport;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Appends a line for each event. The client's own file transport only logs a failure to write. */
final class LinesTransport extends Transport {
  private final Path file;

  LinesTransport(Path file) {
    this.file = file;
  }

  @Override
  public void emit(OpenLineage.RunEvent event) {
    append(event);
  }

  @Override
  public void emit(OpenLineage.DatasetEvent event) {
    append(event);
  }

  @Override
  public void emit(OpenLineage.JobEvent event) {
    append(event);
  }

  /** One write, so that the lines of several runs do not mix. */
  private void append(Object event) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
        out.write((OpenLineageClientUtils.toJson(event) + "\n").getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
