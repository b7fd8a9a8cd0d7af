package dev.teckel.spi;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Reads one input of one run. The run describes it once, while it plans, and scans it when the
 * first statement that needs its rows runs. Calls come one at a time.
 *
 * <p>A method fails with an {@link IOException}, whose message the run puts after the name of the
 * input, or with a {@link TeckelException}.
 */
public interface TableSource {
  /**
   * What a source holds.
   *
   * @param rows about how many there are, if that is known without reading them
   * @param version a text that is the same only for the same rows. Every scan must then give the
   *     rows of this version. A source without one is asked once for all that the run needs.
   */
  record Description(StructType schema, OptionalLong rows, Optional<String> version) {
    /**
     * For a source whose columns only its rows tell. It is scanned at once, with a request that
     * names no columns, and the types are inferred as for any files.
     */
    public static final Description FROM_ROWS =
        new Description(new StructType(List.of()), OptionalLong.empty(), Optional.of("from rows"));
  }

  /**
   * Rows that can be scanned apart, such as those of a file.
   *
   * @param name the name of each of its {@linkplain Splits.Split splits}
   * @param version a text that is the same only for the same rows
   */
  record Part(String name, String version) {}

  /** Learns the columns, and reads no row unless their types depend on it. */
  Description describe() throws IOException;

  /**
   * The parts of the described version, in the order of their rows, if a scan can be {@linkplain
   * ScanRequest#parts limited} to some. Parts that stay keep their order. An incremental output
   * then reads only those that are new to it.
   */
  default Optional<List<Part>> parts() throws IOException {
    return Optional.empty();
  }

  /**
   * The part of a predicate that a scan leaves to the plan. It is {@link Condition#ALWAYS} if the
   * scan gives exactly the matching rows, and only then is a scan given a limit.
   */
  default Condition remaining(Condition predicate) {
    return predicate;
  }

  /** Gives at least the rows that are asked for, in the source's order. It may give others too. */
  Splits scan(ScanRequest request) throws IOException;

  /**
   * Words a value of a scan's CSV or JSON that does not fit its column, where the line of such a
   * file would mean nothing to the user.
   *
   * @param reason names the value and the column
   */
  default Optional<Diagnostic> badValue(String reason) {
    return Optional.empty();
  }
}
