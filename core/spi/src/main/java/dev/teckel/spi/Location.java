package dev.teckel.spi;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;

/** What the path of an input or an output names. */
public sealed interface Location {
  /** A file, a folder or a glob of this machine. */
  record Local(String path) implements Location {}

  /**
   * An address such as {@code s3://bucket/key}. As in the AWS tools, the key is taken as it is
   * written, without percent-decoding.
   */
  record InBucket(String scheme, String bucket, String key) implements Location {
    /** What the keys in the folder of this name start with. */
    public String prefix() {
      return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    /** The address of another object of the bucket. */
    public String address(String otherKey) {
      return scheme + "://" + bucket + "/" + otherKey;
    }

    @Override
    public String toString() {
      return address(key);
    }
  }

  /** A database or a catalogue, whose table an option names. The URL may hold a password. */
  record InDatabase(String url) implements Location {}

  /** The path {@code -}: standard input for an input, and standard output for an output. */
  record Pipe() implements Location {}

  /** A URI of any other scheme. It may hold a password. */
  record Remote(String uri) implements Location {}

  static Location of(InputSource input) {
    return of(input.format(), input.path());
  }

  static Location of(OutputSource output) {
    return of(output.format(), output.path());
  }

  static Location of(String format, String path) {
    boolean inCatalogue =
        format.equalsIgnoreCase("iceberg") && path.matches("(?is)(jdbc:|https?://).*");
    return isDatabase(format) || inCatalogue ? new InDatabase(path) : of(path);
  }

  /** The place of files at a path. */
  static Location of(String path) {
    if (path.equals("-")) {
      return new Pipe();
    }
    int colon = path.indexOf("://");
    if (colon < 2 || path.indexOf('/') < colon || path.regionMatches(true, 0, "file:", 0, 5)) {
      return new Local(path);
    }
    String scheme = path.substring(0, colon);
    if (!scheme.equalsIgnoreCase("s3") && !scheme.equalsIgnoreCase("s3a")) {
      return new Remote(path);
    }
    String[] rest = path.substring(colon + "://".length()).split("/", 2);
    return new InBucket(scheme, rest[0], rest.length > 1 ? rest[1] : "");
  }

  /** Whether a format's paths are the URLs of databases. */
  static boolean isDatabase(String format) {
    return format.equalsIgnoreCase("jdbc");
  }

  default boolean isLocal() {
    return this instanceof Local;
  }

  default boolean isDatabase() {
    return this instanceof InDatabase;
  }
}
