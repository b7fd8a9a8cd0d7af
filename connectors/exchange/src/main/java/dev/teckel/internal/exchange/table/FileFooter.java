package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.read.parquet.ParquetFooter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * The footer of a Parquet file. Names and field ids stand only there, so they are changed without a
 * look at any row.
 */
public final class FileFooter {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  private static final int TAIL = Integer.BYTES + 4;

  /** The same in all files, so that those of one schema are still read together. */
  private static final String DROPPED = "dropped-" + UUID.randomUUID() + "-";

  /**
   * A column or a part of one.
   *
   * @param leaf the position of its first leaf among those of the file
   */
  public record Node(SchemaElement element, List<Node> children, int leaf) {
    public String name() {
      return element.getName();
    }

    /**
     * Gives some children new names. Another child that has one of the wanted names loses it.
     *
     * @param wanted all the names that will be looked for
     */
    public void name(Function<Node, Optional<String>> names, List<String> wanted) {
      for (Node child : children) {
        boolean inTheWay = wanted.stream().anyMatch(child.name()::equalsIgnoreCase);
        child.element.setName(
            names.apply(child).orElse(inTheWay ? DROPPED + child.leaf : child.name()));
      }
    }

    /** The items of a list, by Parquet's rules for older layouts, or the key and value of a map. */
    public List<Node> parts(boolean isMap) {
      if (element.getRepetition_type() == FieldRepetitionType.REPEATED
          && !isMap
          && !element.isSetConverted_type()) {
        return List.of(this);
      }
      Node repeated = children.get(0);
      boolean isItem =
          !isMap
              && (repeated.children.size() != 1
                  || repeated.name().equals("array")
                  || repeated.name().endsWith("_tuple"));
      return isItem ? List.of(repeated) : repeated.children;
    }
  }

  private final FileMetaData stored;
  private final List<SchemaElement> asRead;
  private final long start;
  private final Node root;
  private int leaves;

  public FileFooter(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[TAIL];
      in.seek(Math.max(0, in.length() - TAIL));
      in.readFully(tail);
      int size = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
      start = in.length() - TAIL - size;
      if (!Arrays.equals(tail, Integer.BYTES, TAIL, MAGIC, 0, MAGIC.length)
          || size < 0
          || start < 0) {
        throw new IOException("it does not end as a plain Parquet file does");
      }
      byte[] footer = new byte[size];
      in.seek(start);
      in.readFully(footer);
      stored = Util.readFileMetaData(new ByteArrayInputStream(footer));
    }
    asRead = stored.getSchema().stream().map(SchemaElement::deepCopy).toList();
    root = node(stored.getSchemaIterator());
  }

  private Node node(Iterator<SchemaElement> elements) {
    SchemaElement element = elements.next();
    Node node = new Node(element, new ArrayList<>(), leaves);
    leaves += element.getNum_children() == 0 ? 1 : 0;
    for (int i = 0; i < element.getNum_children(); i++) {
      node.children.add(node(elements));
    }
    return node;
  }

  public Node root() {
    return root;
  }

  boolean isChanged() {
    return !asRead.equals(stored.getSchema());
  }

  public long rows() {
    return stored.getNum_rows();
  }

  public List<RowGroup> groups() {
    return stored.getRow_groups();
  }

  /** Puts this footer, with the changes to its nodes, in the place of that of a file's copy. */
  public void writeTo(Path file) throws IOException {
    root.children.forEach(column -> notePaths(column, List.of()));
    if (stored.isSetKey_value_metadata()) {
      // Arrow's readers and Spark would take names from there.
      stored
          .getKey_value_metadata()
          .removeIf(
              note ->
                  note.getKey().equals("ARROW:schema")
                      || note.getKey().equals("org.apache.spark.sql.parquet.row.metadata"));
    }
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(stored, footer);
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      ParquetFooter.write(out.truncate(start).position(start), footer.toByteArray());
    }
  }

  private void notePaths(Node node, List<String> above) {
    List<String> path = Stream.concat(above.stream(), Stream.of(node.name())).toList();
    node.children.forEach(child -> notePaths(child, path));
    if (node.children.isEmpty()) {
      groups()
          .forEach(
              group -> group.getColumns().get(node.leaf).getMeta_data().setPath_in_schema(path));
    }
  }
}
