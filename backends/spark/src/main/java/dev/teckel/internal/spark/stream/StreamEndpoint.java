package dev.teckel.internal.spark.stream;

import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The format and options that a streaming input or output has. The names of options ignore case.
 */
record StreamEndpoint(Origin origin, String format, Map<String, String> options) {
  private static final Set<String> FILES = Set.of("csv", "json", "parquet", "orc", "avro");

  StreamEndpoint {
    format = format.toLowerCase(Locale.ROOT);
    Map<String, String> caseless = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    caseless.putAll(SparkOptions.withFlagsAsWords(options));
    options = Collections.unmodifiableMap(caseless);
  }

  boolean isKafka() {
    return format.equals("kafka");
  }

  /** Whether it is plain files, as opposed to a topic or a table. */
  boolean isFiles() {
    return FILES.contains(format);
  }

  /** Whether what it is given outlasts the run. */
  boolean keepsRows() {
    return !Set.of("console", "memory", "noop").contains(format);
  }

  /** Whether a batch of this format follows Teckel's rules, and not Spark's. */
  boolean isOwnFormat() {
    return InputFormat.of(format).isPresent();
  }

  /** A copy of the options, which may be changed. */
  Map<String, String> editableOptions() {
    Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(options);
    return copy;
  }

  /** Fails unless one of the options is given. */
  void require(String example, String... names) {
    if (Stream.of(names).noneMatch(options::containsKey)) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.MISSING_FIELD,
                  "stream `" + origin.asset() + "` lacks the option `" + names[0] + "`")
              .withHelp("add it, as in `" + names[0] + ": " + example + "`")
              .at(origin));
    }
  }

  void requireBrokers() {
    require("\"host:9092\"", "kafka.bootstrap.servers");
  }

  /** An absolute path or a URI as Spark takes it, whatever the cluster's default file system. */
  static String uri(String path) {
    return Location.of(path).isLocal() ? "file:" + path : path;
  }

  /** A record would print the options, which may hold secrets. */
  @Override
  public String toString() {
    return origin.asset();
  }
}
