package dev.teckel.api;

import dev.teckel.internal.common.Decoding;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Secrets that are files, one value in each. */
final class SecretFolder implements SecretsProvider {
  private final Path folder;

  SecretFolder(Path folder) {
    this.folder = folder.toAbsolutePath().normalize();
  }

  @Override
  public Optional<String> find(String alias, Optional<String> scope, String key) {
    if (!Files.isDirectory(folder)) {
      throw unreadable(alias, "`" + folder + "` is not a folder");
    }
    Path file = fileOf(alias, scope, key);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          Decoding.text(Files.readAllBytes(file), StandardCharsets.UTF_8)
              .replaceFirst("\\r?\\n\\z", ""));
    } catch (IOException e) {
      throw unreadable(alias, "`" + file + "` cannot be read as UTF-8 text");
    }
  }

  private Path fileOf(String alias, Optional<String> scope, String key) {
    try {
      Path file = folder.resolve(scope.orElse("")).resolve(key).normalize();
      if (file.startsWith(folder)) {
        return file;
      }
    } catch (InvalidPathException e) {
      throw unreadable(alias, "its scope and key are not a file's name");
    }
    throw unreadable(alias, "its scope and key lead out of `" + folder + "`");
  }

  private static TeckelException unreadable(String alias, String reason) {
    return TeckelException.invalid(
        Diagnostic.error(
            ErrorCode.UNRESOLVED_SECRET, "secret `" + alias + "` cannot be read: " + reason));
  }
}
