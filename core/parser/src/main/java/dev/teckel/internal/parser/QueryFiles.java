package dev.teckel.internal.parser;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;

/** Reads the files that {@code sql} steps name. */
public interface QueryFiles {
  /** For documents that stand in no folder. */
  QueryFiles NONE =
      (path, at) -> {
        throw TeckelException.invalid(
            Diagnostic.error(
                    ErrorCode.UNSUPPORTED,
                    "asset `" + at.asset() + "` names a file of SQL where none can be read")
                .at(at)
                .withHelp("give the text as `query`"));
      };

  /** The text of a file, or a {@link TeckelException} that tells why there is none. */
  Document read(String path, Origin at);
}
