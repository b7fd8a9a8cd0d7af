package dev.teckel.internal.tools.project;

import dev.teckel.internal.tools.lineage.DataEndpoint;
import java.nio.file.Files;

/**
 * An input that reads what another pipeline writes.
 *
 * @param whole whether the input reads this output, or a part of it, and nothing else
 * @param rejects whether the output holds the rows that a check of the asset rejects
 */
public record Feed(
    ProjectMember writer,
    DataEndpoint output,
    ProjectMember reader,
    DataEndpoint input,
    boolean whole,
    boolean rejects) {
  /** Whether the output is known to be missing, or cannot be looked for without a run. */
  public boolean isUnwritten() {
    return !output.isLocal()
        || !Files.exists(writer.workspace().resolve(output.path(), output.origin()));
  }

  String describe() {
    return reader
        .mask()
        .text(
            writer
                .mask()
                .text(
                    "`"
                        + reader.file()
                        + "` reads `"
                        + output.place()
                        + "`, which `"
                        + writer.file()
                        + "` writes at "
                        + output.origin().span()));
  }
}
