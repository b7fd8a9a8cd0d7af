package dev.teckel.internal.remote;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import io.grpc.Status;
import java.util.Objects;
import java.util.Optional;

/** Says why a call to a worker got no answer of its own. */
final class CallFailures {
  private final RemoteOptions options;

  CallFailures(RemoteOptions options) {
    this.options = options;
  }

  TeckelException connecting(Status status) {
    return switch (status.getCode()) {
      case UNAUTHENTICATED ->
          failure(
              "wants a token, and got " + (options.token().isPresent() ? "a wrong one" : "none"),
              "set TECKEL_TOKEN to the worker's",
              status);
      case PERMISSION_DENIED ->
          failure(
              "refuses this client", "call it by another name, or have this one listed", status);
      case RESOURCE_EXHAUSTED -> limit(status);
      default ->
          failure(
              "cannot be reached",
              "start one with `teckel serve`, or check the address in TECKEL_REMOTE_URL or the option `url`",
              status);
    };
  }

  TeckelException calling(Status status) {
    return switch (status.getCode()) {
      case RESOURCE_EXHAUSTED -> limit(status);
      case DEADLINE_EXCEEDED ->
          failure(
              "did not finish a call in " + options.timeout().toSeconds() + " s",
              "allow more with `--backend-option timeout=SECONDS`",
              Status.OK);
      case UNIMPLEMENTED ->
          failure(
              "lacks a call that this client needs",
              "run the same version of Teckel on both",
              status);
      default -> lost(status);
    };
  }

  TeckelException lost(Status status) {
    return switch (status.getCode()) {
      case NOT_FOUND ->
          failure(
              "has closed this run's session",
              "it was restarted or stopped, or this client was paused for too long",
              Status.OK);
      case DEADLINE_EXCEEDED -> failure("stopped answering", "see the worker's log", Status.OK);
      default -> failure("went away", "see the worker's log", status);
    };
  }

  private TeckelException limit(Status status) {
    return TeckelException.failed(
        Diagnostic.error(
            ErrorCode.LIMIT,
            "the worker at "
                + options
                + " refuses a call: "
                + Objects.requireNonNullElse(
                    status.getDescription(), "it is larger than the worker's `--max-request`")));
  }

  private TeckelException failure(String predicate, String help, Status status) {
    Diagnostic error =
        Diagnostic.error(ErrorCode.BACKEND, "the worker at " + options + " " + predicate)
            .withHelp(help);
    Optional<String> reason =
        Optional.ofNullable(status.getCause())
            .map(Throwable::getMessage)
            .or(() -> Optional.ofNullable(status.getDescription()));
    return TeckelException.failed(reason.map(error::withNote).orElse(error));
  }
}
