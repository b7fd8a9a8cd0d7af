package dev.teckel.internal.connector;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of an address such as {@code s3://bucket/key}. As in the AWS tools, the key is taken as
 * it is written, without percent-decoding.
 */
public record ObjectPath(String scheme, String bucket, String key) {
  private static final Pattern ADDRESS = Pattern.compile("(?is)(s3a?)://([^/]*)/?(.*)");

  /** The parts of a path, if it is in an object store. */
  public static Optional<ObjectPath> of(String path) {
    Matcher address = ADDRESS.matcher(path);
    return address.matches()
        ? Optional.of(new ObjectPath(address.group(1), address.group(2), address.group(3)))
        : Optional.empty();
  }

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
