package dev.teckel.internal.protocol.json;

import dev.teckel.internal.protocol.v1.Outcome;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Diagnostics on their way from a worker's session to its client. */
public final class Outcomes {
  private Outcomes() {}

  public static Outcome of(List<Diagnostic> notices, Optional<TeckelException> failure) {
    Outcome.Builder outcome = Outcome.newBuilder();
    notices.forEach(notice -> outcome.addNoticesJson(ModelJson.PLAIN.write(notice)));
    failure.ifPresent(
        known -> {
          outcome.setInvalid(known.kind() == TeckelException.Kind.INVALID);
          known.diagnostics().forEach(error -> outcome.addErrorsJson(ModelJson.PLAIN.write(error)));
        });
    return outcome.build();
  }

  /** Passes the notices on, and throws the failure if there is one. */
  public static void take(Outcome outcome, ModelJson json, Consumer<Diagnostic> notices) {
    json.readAll("notices_json", outcome.getNoticesJsonList(), Diagnostic.class).forEach(notices);
    if (outcome.getErrorsJsonCount() > 0) {
      throw new TeckelException(
          outcome.getInvalid() ? TeckelException.Kind.INVALID : TeckelException.Kind.FAILED,
          json.readAll("errors_json", outcome.getErrorsJsonList(), Diagnostic.class),
          null);
    }
  }
}
