package dev.teckel.internal.duckdb.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;

/**
 * Passes on the profile of a statement. It goes through a file in the given folder, because the
 * 2.0.0 driver garbles and cuts short a text that holds a character beyond U+FFFF.
 */
public record Profiling(Path folder, Consumer<ProfileNode> listener) {
  <T> T of(Statement statement, Database.Statements<T> work) throws SQLException {
    try {
      Path file = Files.createTempFile(folder, "profile", ".json");
      try {
        // In this order, or the profile of a setting goes to the terminal.
        statement.execute(
            "SET enable_profiling = 'no_output'; SET profiling_output = "
                + SqlQuoting.string(file.toString())
                + "; SET enable_profiling = 'json'");
        T result = work.run();
        listener.accept(
            ProfileNode.parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)));
        return result;
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
