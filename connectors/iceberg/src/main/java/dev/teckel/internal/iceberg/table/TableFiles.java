package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.BucketStore;
import dev.teckel.internal.exchange.table.LocalStore;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.FormatOption.Use;
import dev.teckel.spi.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/**
 * The files that a table names, each by its full address. They are held to the run's roots, and go
 * through Teckel's own stores in the place of Hadoop's.
 */
@SuppressWarnings("serial") // It never leaves this process.
public final class TableFiles implements FileIO, SupportsStorageCredentials {
  private static final String ACCESS_KEY = "fs.s3a.access.key";

  /** The options of a bucket, each with the setting by which a catalogue may lend it. */
  private static final Map<String, String> OF_BUCKETS =
      Map.of(
          "endpoint",
          "s3.endpoint",
          "region",
          "client.region",
          ACCESS_KEY,
          "s3.access-key-id",
          "fs.s3a.secret.key",
          "s3.secret-access-key",
          "fs.s3a.session.token",
          "s3.session-token",
          "fs.s3a.path.style.access",
          "s3.path-style-access");

  public static final List<FormatOption> OPTIONS =
      Stream.concat(
              OF_BUCKETS.keySet().stream(), Stream.of("fs.s3a.endpoint", "fs.s3a.endpoint.region"))
          .sorted()
          .map(name -> new FormatOption(name, Use.BOTH, "As for any path in a bucket."))
          .toList();

  private static final int SYNC_BYTES = 16;

  private final ConnectorContext run;
  private final Origin origin;
  private final OptionValues options;
  private final Workspace workspace;
  private final Map<List<?>, TableStore> buckets = new HashMap<>();
  private final Set<String> written = ConcurrentHashMap.newKeySet();
  private volatile Map<String, String> lent = Map.of();
  private volatile List<StorageCredential> credentials = List.of();
  private volatile UnaryOperator<String> moved = UnaryOperator.identity();

  public TableFiles(ConnectorContext run, Origin origin, OptionValues options) {
    this.run = run;
    this.origin = origin;
    this.options = options.allowing(OPTIONS.stream().map(FormatOption::name).toList());
    workspace = Workspace.of(run);
  }

  public boolean hasKeys() {
    return options.text(ACCESS_KEY).isPresent();
  }

  /** Takes what a catalogue says of the table's store. */
  public TableFiles lent(Map<String, String> settings) {
    lent = settings;
    return this;
  }

  @Override
  public void setCredentials(List<StorageCredential> given) {
    credentials = given;
  }

  @Override
  public List<StorageCredential> credentials() {
    return credentials;
  }

  /** From now on, looks for what was below one folder below another. */
  void move(String from, String to) {
    String before = path(from).replaceFirst("/*$", "/");
    moved =
        address ->
            path(address).startsWith(before)
                ? to + "/" + path(address).substring(before.length())
                : address;
  }

  /** A document's path, as a table names it. */
  public String address(String path) {
    return Location.of(path) instanceof Location.InBucket
        ? path
        : "file://" + workspace.resolve(path, origin);
  }

  /** Iceberg's addresses are no URIs: nothing in them is percent-decoded. */
  private static String path(String address) {
    return address.replaceFirst("^file:(//(localhost(?=/))?)?", "").replaceFirst("^s3[an]:", "s3:");
  }

  public String display(String address) {
    String path = path(moved.apply(address));
    return Location.of(path).isLocal()
        ? workspace.display(workspace.base().resolve(path))
        : Credentials.removed(path);
  }

  /** The files in a folder. */
  public TableStore store(String folder) {
    String path = path(folder);
    Location location = Location.of(path);
    if (location.isLocal()) {
      return new LocalStore(
          workspace, workspace.confine(workspace.base().resolve(path), origin), origin);
    }
    if (!(location instanceof Location.InBucket place)) {
      throw new Unsupported(
          "it has files at `"
              + path.substring(0, path.indexOf("://"))
              + "://`, which only Spark can reach",
          Unsupported.BY_SPARK);
    }
    if (!run.allowsUris()) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.PATH,
                  "the table of `"
                      + origin.asset()
                      + "` has files in `"
                      + place
                      + "`, which is outside the allowed folders")
              .at(origin)
              .withHelp("run without `--root`; a worker needs `--allow network`"));
    }
    return bucket(place, borrowed(path));
  }

  private synchronized TableStore bucket(
      Location.InBucket place, Optional<Map<String, String>> borrowed) {
    return buckets.computeIfAbsent(
        List.of(place, borrowed),
        unused -> {
          OptionValues settings =
              borrowed
                  .map(
                      all ->
                          new OptionValues(
                              new InputSource(origin, "iceberg", place.toString(), all)))
                  .orElse(options);
          return new BucketStore(run, place, Bucket.of(run, origin, place, settings), false);
        });
  }

  /** The options of a bucket, if a catalogue lends keys. Its endpoint gets no others. */
  private Optional<Map<String, String>> borrowed(String path) {
    Map<String, String> settings = new HashMap<>(lent);
    credentials.stream()
        .filter(credential -> (path + "/").startsWith(path(credential.prefix())))
        .max(Comparator.comparingInt(credential -> credential.prefix().length()))
        .ifPresent(credential -> settings.putAll(credential.config()));
    Map<String, String> all = new HashMap<>();
    synchronized (this) {
      OF_BUCKETS.forEach(
          (option, setting) ->
              options
                  .text(option)
                  .or(() -> Optional.ofNullable(settings.get(setting)))
                  .ifPresent(value -> all.put(option, value)));
      return Optional.of(all).filter(unused -> !hasKeys() && all.containsKey(ACCESS_KEY));
    }
  }

  private TableStore around(String address) {
    return store(address.substring(0, address.lastIndexOf('/') + 1));
  }

  private static String name(String address) {
    return address.substring(address.lastIndexOf('/') + 1);
  }

  /** Where this machine can read a file. */
  public Path fetch(String address) throws IOException {
    String now = moved.apply(address);
    return around(now).fetch(name(now));
  }

  /** The same for a file whose size the table has noted. */
  public Path fetch(String address, long size) throws IOException {
    return requireSize(address, fetch(address), size);
  }

  /** The same for a data file, as {@link TableStore#data} gives it. */
  public Path data(String address, long size) throws IOException {
    String now = moved.apply(address);
    return requireSize(address, around(now).data(name(now)), size);
  }

  private Path requireSize(String address, Path file, long size) throws IOException {
    Optional<StandIn> object = RunConnectors.behind(run).standIns().behind(file);
    long found = object.isPresent() ? object.get().entry().size() : Files.size(file);
    if (found != size) {
      throw new TableDamage(display(address), "has " + found + " bytes in the place of " + size);
    }
    return file;
  }

  @Override
  public InputFile newInputFile(String address, long length) {
    try {
      Path file = fetch(address, length);
      return new Copy(
          address, TableDamage.reading(display(address), () -> requireWhole(address, file)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The library tries again for minutes after any failure of a metadata file, but this one. */
  @Override
  public InputFile newInputFile(String address) {
    try {
      Path file = fetch(address);
      Copy copy = new Copy(address, file);
      if (!written.contains(address)) {
        TableDamage.reading(
            display(address),
            () ->
                address.endsWith(".avro")
                    ? requireWhole(address, file)
                    : TableMetadataParser.read(copy));
      }
      return copy;
    } catch (IOException | RuntimeException failure) {
      throw new NotFoundException(failure, "%s cannot be read", display(address));
    }
  }

  /**
   * Avro's reader takes a block that is cut short for the end. Each block ends as the header does.
   */
  private Path requireWhole(String address, Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    try (DataFileReader<?> avro = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
      int header = Math.toIntExact(avro.previousSync());
      if (!Arrays.equals(
          bytes, header - SYNC_BYTES, header, bytes, bytes.length - SYNC_BYTES, bytes.length)) {
        throw new TableDamage(display(address), "is cut short");
      }
    }
    return file;
  }

  private record Copy(String location, Path file) implements InputFile {
    @Override
    public long getLength() {
      return file.toFile().length();
    }

    @Override
    public SeekableInputStream newStream() {
      return org.apache.iceberg.Files.localInput(file.toFile()).newStream();
    }

    @Override
    public boolean exists() {
      return true;
    }
  }

  @Override
  public OutputFile newOutputFile(String address) {
    return new OutputFile() {
      @Override
      public PositionOutputStream create() {
        return new NewFile(address);
      }

      @Override
      public PositionOutputStream createOrOverwrite() {
        return create();
      }

      @Override
      public String location() {
        return address;
      }

      @Override
      public InputFile toInputFile() {
        return newInputFile(address);
      }
    };
  }

  /** A file of metadata, which is stored when it is closed. */
  private final class NewFile extends PositionOutputStream {
    private final String address;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    NewFile(String address) {
      this.address = address;
    }

    @Override
    public long getPos() {
      return bytes.size();
    }

    @Override
    public void write(int value) {
      bytes.write(value);
    }

    @Override
    public void write(byte[] values, int from, int length) {
      bytes.write(values, from, length);
    }

    @Override
    public void close() throws IOException {
      if (written.add(address)) {
        around(address)
            .add(
                Map.of(
                    name(address),
                    Files.write(run.folder().resolve("metadata"), bytes.toByteArray())),
                true);
      }
    }
  }

  @Override
  public void deleteFile(String address) {
    try {
      around(address).remove(List.of(name(address)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Leaves the metadata that has been written so far where it is. */
  public void keepWritten() {
    written.clear();
  }

  /** Removes the metadata of a commit that is known not to have been made. */
  public void removeWritten() {
    written.forEach(this::deleteFile);
    written.clear();
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
