package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets the engine tell which of a table's files hold some rows. */
public final class NumberedFiles {
  /** The column that gives each row its file's position. No table has one of this name. */
  public static final String FILE = "file-" + UUID.randomUUID();

  private NumberedFiles() {}

  /**
   * The rows of some files, with the further column {@link #FILE}.
   *
   * @param files gives one split for each, in which it finds the columns that it is asked for
   */
  public static TableSource rows(
      StructType schema, Function<List<StructType.Field>, List<Splits.Split>> files) {
    return source(
        withNumber(schema.fields()),
        request -> {
          List<Splits.Split> splits = new ArrayList<>();
          for (Splits.Split split :
              files.apply(
                  schema.fields().stream()
                      .filter(field -> request.columns().contains(field.name()))
                      .toList())) {
            List<String> folders = new ArrayList<>(split.folders());
            folders.add(PercentEncoding.encode(FILE) + "=" + splits.size());
            splits.add(new Splits.Split(split.file(), split.name(), folders));
          }
          return new Splits.OfFiles(
              "parquet", Map.of("missingColumns", "null", "nanoseconds", "error"), splits);
        });
  }

  /** The items whose positions some rows have in their column {@link #FILE}. */
  public static <T> List<T> named(List<T> items, OutputRows rows) {
    return rows
        .select(List.of(new OutputRows.Column(FILE, FILE, SimpleType.INTEGER)))
        .distinct()
        .first(items.size())
        .values()
        .stream()
        .map(row -> Math.toIntExact((Long) Objects.requireNonNull(row.get(0))))
        .sorted()
        .map(items::get)
        .toList();
  }

  public static StructType withNumber(List<StructType.Field> columns) {
    return new StructType(
        Stream.concat(columns.stream(), Stream.of(new StructType.Field(FILE, SimpleType.INTEGER)))
            .toList());
  }

  /** The rows of files that the engine has written, each of which lies in some folders. */
  public static TableSource staged(
      StructType schema, List<Path> files, Function<Path, List<String>> folders) {
    List<Splits.Split> splits =
        files.stream()
            .map(file -> new Splits.Split(file, "the staged rows", folders.apply(file)))
            .toList();
    return source(schema, request -> new Splits.OfFiles("parquet", Map.of(), splits));
  }

  public static TableSource source(StructType schema, Function<ScanRequest, Splits> scan) {
    return new TableSource() {
      @Override
      public Description describe() {
        return new Description(schema, OptionalLong.empty(), Optional.of(""));
      }

      @Override
      public Splits scan(ScanRequest request) {
        return request.limit().equals(OptionalLong.of(0))
            ? new Splits.OfFiles("parquet", Map.of(), List.of())
            : scan.apply(request);
      }
    };
  }
}
