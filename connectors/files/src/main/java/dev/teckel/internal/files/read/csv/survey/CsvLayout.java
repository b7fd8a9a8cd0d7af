package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where a file's rows are, and what its columns are called.
 *
 * @param dataStart the offset of the first row
 * @param dataEnd the offset of a footer, or {@link Long#MAX_VALUE}
 * @param fields how many each row has; those beyond the names are empty
 * @param topTraits the {@link Records#traits} of what lies before the rows
 */
public record CsvLayout(
    Head head, long dataStart, long dataEnd, List<String> names, int fields, int topTraits) {
  public CsvDialect dialect() {
    return head.dialect();
  }

  public int width() {
    return names.size();
  }

  /** The types that a schema gives the columns, and a string for the others; or none. */
  public List<DataType> declaredTypes() {
    return head.file().reading().options().schema().stream()
        .flatMap(
            schema ->
                IntStream.of(new ColumnUnion(Optional.of(schema)).match(names))
                    .mapToObj(
                        position ->
                            position == ColumnUnion.UNUSED
                                ? SimpleType.STRING
                                : schema.fields().get(position).type()))
        .toList();
  }

  public boolean hasFooter() {
    return dataEnd != Long.MAX_VALUE;
  }

  CsvLayout endingAt(long offset) {
    return new CsvLayout(head, dataStart, offset, names, fields, topTraits | Records.IRREGULAR);
  }
}
