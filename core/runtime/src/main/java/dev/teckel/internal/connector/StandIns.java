package dev.teckel.internal.connector;

import dev.teckel.internal.connector.input.FetchedFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets a cluster read and write objects where they lie, while all else deals with local files.
 *
 * <p>A stand-in is a sparse file of an object's size, with a mark at its start and the object's
 * Parquet footer at its end. It can be described, moved and uploaded as any file. The cluster is
 * given its object, and an upload has the bucket copy that.
 */
public final class StandIns {
  /** The option of the backend that sets the limit of {@link #use}. */
  public static final String LIMIT = "spark_client_mb";

  /** The least size of a part of an upload, unless it is the last. */
  private static final long LEAST_PART = 5L << 20;

  /** Eight bytes that only this run has, and eight that number the stand-in. */
  static final int MARK_BYTES = 2 * Long.BYTES;

  private static final int TRAILER = 8;
  private static final int TAIL = 1 << 12;
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

  /** Has the cluster write objects anew, and puts their stand-ins in the place of the old ones. */
  public interface Rewriter {
    void rewrite(Map<Path, StandIn> altered, Origin origin) throws IOException;
  }

  private final RunConnectors run;
  private final long mark = ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE;
  private final AtomicLong count = new AtomicLong();
  private final Map<Long, StandIn> known = new ConcurrentHashMap<>();
  private final Map<Path, StandIn> downloaded = new ConcurrentHashMap<>();
  private final Map<Path, Path> wholes = new ConcurrentHashMap<>();
  private final AtomicLong passed = new AtomicLong();
  private volatile OptionalLong megabytes = OptionalLong.empty();
  private volatile Function<InputSource, Optional<FetchedFiles>> clusterFiles =
      input -> Optional.empty();

  private volatile @Nullable Rewriter rewriter;

  StandIns(RunConnectors run) {
    this.run = run;
  }

  /**
   * Has the run use them.
   *
   * @param limit the megabytes of rows that this machine may still fetch from buckets
   * @param ownFiles gives the files of an input that only the cluster reaches
   */
  public void use(long limit, Function<InputSource, Optional<FetchedFiles>> ownFiles) {
    clusterFiles = ownFiles;
    megabytes = OptionalLong.of(limit);
  }

  public void rewriteWith(Rewriter ofCluster) {
    rewriter = ofCluster;
  }

  /**
   * Readies staged files for their upload. A bucket joins another footer only to the rows of a
   * large object, so the cluster does that for the small ones.
   */
  public void settle(Collection<Path> files, Origin origin) throws IOException {
    Map<Path, StandIn> altered = new LinkedHashMap<>();
    for (Path file : files) {
      Optional<StandIn> object = behind(file);
      if (object.isPresent() && object.get().body() < LEAST_PART && object.get().isAltered(file)) {
        altered.put(file, object.get());
      }
    }
    if (!altered.isEmpty()) {
      Objects.requireNonNull(rewriter).rewrite(altered, origin);
    }
  }

  public Optional<FetchedFiles> ofCluster(InputSource input) {
    return clusterFiles.apply(input);
  }

  public boolean areUsed() {
    return megabytes.isPresent();
  }

  /**
   * Counts bytes of rows that this machine is about to fetch, and fails beyond the limit.
   *
   * @param why follows "since"
   */
  public void admit(Origin origin, long bytes, String why) {
    if (areUsed() && passed.addAndGet(bytes) > megabytes.getAsLong() * 1_000_000) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "the rows of `"
                      + origin.asset()
                      + "` would pass through this machine, since "
                      + why)
              .at(origin)
              .withNote(
                  "a run on Spark lets "
                      + megabytes.getAsLong()
                      + " MB pass, and this one needs at least "
                      + (passed.get() + 999_999) / 1_000_000)
              .withHelp(
                  "allow more with `--backend-option "
                      + LIMIT
                      + "=N`, or set the asset's option `bySpark: true` to have Spark's own rules"));
    }
  }

  /** Makes the stand-in of a Parquet object. Of any other it copies what shows that it is none. */
  public void ofParquet(Bucket bucket, Bucket.Entry entry, boolean mayChange, Path file)
      throws IOException {
    int size = (int) Math.min(TAIL, entry.size());
    byte[] tail = size == 0 ? new byte[0] : bucket.bytes(entry, entry.size() - size, size);
    long length =
        size >= TRAILER && Arrays.equals(tail, size - MAGIC.length, size, MAGIC, 0, MAGIC.length)
            ? (long) ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(size - TRAILER)
                + TRAILER
            : -1;
    if (length < TRAILER || length > Math.min(entry.size(), Integer.MAX_VALUE)) {
      Files.write(file, entry.size() > size ? bucket.bytes(entry, 0, MAGIC.length) : new byte[0]);
      Files.write(file, tail, StandardOpenOption.APPEND);
      return;
    }
    byte[] footer =
        length <= size
            ? Arrays.copyOfRange(tail, size - (int) length, size)
            : bucket.bytes(entry, entry.size() - length, (int) length);
    write(plain(bucket, entry, footer, mayChange), footer, file);
  }

  /** Makes the stand-in of an object of text, which can only be moved and uploaded. */
  public void ofText(Bucket bucket, Bucket.Entry entry, Path file) throws IOException {
    write(plain(bucket, entry, new byte[0], false), new byte[0], file);
  }

  private static StandIn plain(
      Bucket bucket, Bucket.Entry entry, byte[] footer, boolean mayChange) {
    return new StandIn(
        bucket,
        entry,
        entry.size() - footer.length,
        StandIn.digest(footer),
        mayChange,
        Optional.empty(),
        new BitSet(),
        List.of());
  }

  /** Makes another stand-in of the same object, with other names or fewer rows. */
  public void copy(Path file, BitSet deleted, List<StandIn.DeletedKeys> deletedKeys, Path copy)
      throws IOException {
    StandIn own = behind(file).orElseThrow();
    write(
        new StandIn(
            own.bucket(),
            own.entry(),
            own.body(),
            own.footer(),
            own.mayChange(),
            Optional.of(file),
            deleted,
            deletedKeys),
        own.footerOf(file),
        copy);
  }

  private void write(StandIn object, byte[] footer, Path file) throws IOException {
    long number = count.incrementAndGet();
    known.put(number, object);
    try (RandomAccessFile out = new RandomAccessFile(Files.createFile(file).toFile(), "rw")) {
      out.write(ByteBuffer.allocate(MARK_BYTES).putLong(mark).putLong(number).array());
      out.setLength(object.footerStart());
      out.seek(object.footerStart());
      out.write(footer);
    }
  }

  /** What a file stands for, if it is a stand-in. */
  public Optional<StandIn> behind(Path file) throws IOException {
    if (known.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      ByteBuffer head = ByteBuffer.wrap(bytes.readNBytes(MARK_BYTES));
      return head.limit() == MARK_BYTES && head.getLong() == mark
          ? Optional.ofNullable(known.get(head.getLong()))
          : Optional.empty();
    }
  }

  /** Notes that a file is a whole copy of an object, so that the cluster need not be sent it. */
  public void downloaded(Bucket bucket, Bucket.Entry entry, Path file) {
    if (areUsed()) {
      downloaded.put(file, plain(bucket, entry, new byte[0], true));
    }
  }

  /** The object that a file stands for, or is a copy of. */
  public Optional<StandIn> objectOf(Path file) throws IOException {
    return downloaded.containsKey(file) ? Optional.ofNullable(downloaded.get(file)) : behind(file);
  }

  /**
   * The file, or for a stand-in a real one with its footer and all its object's rows.
   *
   * @param why as for {@link #admit}
   */
  public Path whole(Path file, Origin origin, String why) throws IOException {
    Optional<StandIn> object = behind(file);
    if (object.isEmpty() || wholes.containsKey(file)) {
      return wholes.getOrDefault(file, file);
    }
    Bucket.Entry entry = object.get().entry();
    admit(origin, entry.size(), why);
    Path copy = run.folder().resolve(String.valueOf(file.getFileName()));
    object
        .get()
        .bucket()
        .download(
            new Bucket.Entry(entry.key(), object.get().body(), entry.tag(), entry.modified()),
            copy);
    wholes.put(file, Files.write(copy, object.get().footerOf(file), StandardOpenOption.APPEND));
    return copy;
  }
}
