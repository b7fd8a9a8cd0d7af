package dev.teckel.internal.files.path;

import java.util.regex.Pattern;

/**
 * Tells this machine by the spelling of a host. Nothing is looked up, since an answer may change.
 */
public final class Loopback {
  private static final Pattern HOST =
      Pattern.compile("localhost|127(?:\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|::1|\\[::1]");

  private Loopback() {}

  public static boolean isHost(String host) {
    return HOST.matcher(host).matches();
  }
}
