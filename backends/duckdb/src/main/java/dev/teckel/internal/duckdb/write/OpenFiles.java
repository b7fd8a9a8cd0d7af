package dev.teckel.internal.duckdb.write;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** How many files a partitioned write may keep open. */
final class OpenFiles {
  private static final long MOST = 500;

  /** Outputs are written side by side, so each takes a share of what the process may open. */
  private static final int SHARES = 10;

  private OpenFiles() {}

  static long ofOneWrite() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? within(unix.getMaxFileDescriptorCount())
        : MOST;
  }

  /** A limit below 0 stands for none. */
  private static long within(long limit) {
    return limit < 0 ? MOST : Math.max(1, Math.min(MOST, limit / SHARES));
  }
}
