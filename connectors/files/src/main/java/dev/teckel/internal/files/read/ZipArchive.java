package dev.teckel.internal.files.read;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip file. Its members' sizes and checksums are verified, which {@link ZipFile} does not do. */
public final class ZipArchive implements AutoCloseable {
  private static final String DOS = "IBM437";

  private final ZipFile zip;
  private final Map<String, ZipEntry> members = new TreeMap<>();

  public ZipArchive(Path file) throws IOException {
    zip = open(file);
    for (ZipEntry entry : Collections.list(zip.entries())) {
      // PowerShell 5 writes backslashes.
      String name = entry.getName().replace('\\', '/');
      if (!name.endsWith("/") && members.put(name, entry) != null) {
        zip.close();
        throw new ZipException("it holds `" + name + "` twice");
      }
    }
  }

  /** Names without a mark are in the code page of DOS, but most tools today write UTF-8. */
  private static ZipFile open(Path file) throws IOException {
    // This tells a missing or forbidden file from a damaged one.
    Files.newByteChannel(file).close();
    try {
      return new ZipFile(file.toFile());
    } catch (ZipException perhapsOtherNames) {
      return new ZipFile(file.toFile(), Charset.forName(DOS));
    }
  }

  /** The files that it holds, in order of name. */
  public Map<String, ZipEntry> members() {
    return Collections.unmodifiableMap(members);
  }

  /**
   * Holds the index against the names that stand before the members. It has no checksum, and a cut
   * may leave that of a stored workbook in its place.
   */
  public void requireWholeIndex() throws IOException {
    try (FileChannel file = FileChannel.open(Path.of(zip.getName()))) {
      for (long at = nextHeader(file, 0); at >= 0; at = nextHeader(file, at)) {
        ByteBuffer header = bytes(file, at, ZipFile.LOCHDR);
        at += ZipFile.LOCHDR;
        byte[] name = bytes(file, at, header.getChar(ZipFile.LOCNAM)).array();
        at += name.length + header.getChar(ZipFile.LOCEXT) + listed(name).getCompressedSize();
      }
    }
  }

  /** Negative if there is none. Up to 24 bytes of sizes may follow a member. */
  private static long nextHeader(FileChannel file, long from) throws IOException {
    ByteBuffer ahead = bytes(file, Math.max(0, from), 24 + Integer.BYTES);
    for (int gap = 0; gap < ahead.capacity(); gap += Integer.BYTES) {
      if (ahead.getInt(gap) == ZipFile.LOCSIG) {
        return from + gap;
      }
    }
    return -1;
  }

  private ZipEntry listed(byte[] name) throws ZipException {
    String usual = new String(name, StandardCharsets.UTF_8);
    return Optional.ofNullable(zip.getEntry(usual))
        .or(() -> Optional.ofNullable(zip.getEntry(new String(name, Charset.forName(DOS)))))
        .orElseThrow(() -> new ZipException("its index lacks `" + usual + "`"));
  }

  private static ByteBuffer bytes(FileChannel file, long at, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    file.read(bytes, at);
    return bytes;
  }

  /** The bytes of a member, which are never more than its stated size. */
  public InputStream read(ZipEntry member) throws IOException {
    return new CheckedInputStream(zip.getInputStream(member), new CRC32()) {
      private long left = member.getSize();

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        left -= Math.max(0, count);
        if (left < 0 || (count < 0 && left > 0)) {
          throw new ZipException(
              "`" + member.getName() + "` has not the size that is stated for it");
        }
        if (left == 0 && getChecksum().getValue() != member.getCrc()) {
          throw new ZipException("`" + member.getName() + "` fails its checksum");
        }
        return count;
      }
    };
  }

  /** Words a failure to read an archive; {@code kind} is what it should be, as "zip archive". */
  public static TeckelException explain(
      Origin origin, String file, String kind, IOException failure) {
    if (failure instanceof java.nio.file.FileSystemException) {
      return InputProblems.unreadable(origin, file, failure);
    }
    String detail = Objects.toString(failure.getMessage(), "it ends too early");
    Diagnostic error =
        detail.contains("encrypted entry")
            ? InputProblems.badFile(origin, file, "it is protected by a password")
                .withHelp("unpack it first")
            : detail.contains("bad compression method")
                ? InputProblems.badFile(origin, file, "it is packed by another method than Deflate")
                    .withHelp("unpack it first")
                : InputProblems.badFile(
                        origin, file, "it is not a " + kind + ", or is damaged or cut short")
                    .withNote(detail)
                    .withHelp("fetch or save the file again");
    return TeckelException.failed(error, failure);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
