package dev.teckel.internal.parser.input;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;

/**
 * Reads the files that documents name. Each method throws a {@link TeckelException} that tells why
 * it cannot.
 */
public interface SourceFiles {
  /** For documents that stand in no folder. */
  SourceFiles NONE =
      new SourceFiles() {
        @Override
        public Document query(String path, Origin at) {
          throw TeckelException.invalid(
              Diagnostic.error(
                      ErrorCode.UNSUPPORTED,
                      "asset `" + at.asset() + "` names a file of SQL where none can be read")
                  .at(at)
                  .withHelp("give the text as `query`"));
        }

        @Override
        public Included include(String pattern, Span at) {
          throw TeckelException.invalid(
              Diagnostic.error(ErrorCode.UNSUPPORTED, "no file can be included here").at(at));
        }
      };

  /**
   * What one entry of {@code include} stands for. One file always has the same name.
   *
   * @param searched whether they were found by a glob or in a folder, and not named
   */
  record Included(List<Document> files, boolean searched) {}

  /** The file of an {@code sql} step. */
  Document query(String path, Origin at);

  /** The files of a path or a glob, which starts at the document that holds {@code at}. */
  Included include(String pattern, Span at);
}
