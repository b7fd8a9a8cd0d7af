package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.RESTException;

/** A table as one input or output sees it. */
public final class IcebergTable extends WordedTable {
  private final String display;
  private final TableFiles files;
  private final List<String> secrets;

  /**
   * @param display its name or path, with quotes
   */
  public IcebergTable(Access access, String display, TableFiles files, OptionValues options) {
    super(access);
    this.display = display;
    this.files = files;
    secrets =
        options.given(List.of("password", "token", "credential")).stream()
            .filter(name -> options.asked().stream().anyMatch(name::equalsIgnoreCase))
            .flatMap(name -> options.text(name).stream())
            .flatMap(secret -> Stream.of(secret, secret.substring(secret.indexOf(':') + 1)))
            .filter(secret -> !secret.isBlank())
            .toList();
  }

  public TableFiles files() {
    return files;
  }

  @Override
  public String title() {
    return "the Iceberg table " + display;
  }

  @Override
  protected Optional<TeckelException> known(Throwable cause) {
    if (cause instanceof NoSuchFileException missing) {
      return Optional.of(
          failure(
              storeFailure(),
              "its file `" + missing.getFile() + "` does not exist",
              "the table may have been moved, or the snapshot may have expired"));
    }
    if (cause instanceof TableDamage damage) {
      Diagnostic problem = problem(ErrorCode.DATA, message(damage));
      return Optional.of(
          TeckelException.failed(
              damage.getCause() == null ? problem : problem.withNote(message(damage.getCause()))));
    }
    // The cause is left out, since it may quote the login.
    if (cause instanceof SQLException
        || cause instanceof RESTException
        || cause instanceof ForbiddenException) {
      String reason = causes(cause).map(this::message).distinct().collect(Collectors.joining(": "));
      return Optional.of(
          TeckelException.failed(problem(storeFailure(), "its catalogue fails: " + reason)));
    }
    return Optional.empty();
  }

  @Override
  protected TeckelException unknown(Exception failure) {
    return TeckelException.failed(
        problem(ErrorCode.DATA, "Iceberg's library finds fault with it").withNote(message(failure)),
        failure);
  }

  @Override
  public String message(Throwable failure) {
    String text = Credentials.hidden(super.message(failure).lines().findFirst().orElse(""));
    for (String secret : secrets) {
      text = Credentials.without(secret, text);
    }
    return text;
  }
}
