package dev.teckel.internal.connector;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/** The streams that the path {@code -} stands for in one run, as far as it was given any. */
public record Pipes(Optional<InputStream> in, Optional<OutputStream> out) {
  public static final Pipes NONE = new Pipes(Optional.empty(), Optional.empty());

  /** The refusal of a path that cannot be {@code -}; {@code reason} follows "but". */
  public static TeckelException refusal(Origin origin, String reason) {
    return TeckelException.failed(
        Diagnostic.error(
                ErrorCode.UNSUPPORTED, "the path of `" + origin.asset() + "` is `-`, but " + reason)
            .at(origin)
            .withHelp("use a file; one that is named `-` is written `./-`"));
  }
}
