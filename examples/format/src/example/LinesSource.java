package example;

import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Copies the matching lines to a CSV file, which the engine reads. */
record LinesSource(ConnectorContext run, Path file, Charset encoding) implements TableSource {
  @Override
  public Description describe() {
    StructType schema =
        new StructType(
            List.of(
                new StructType.Field("number", SimpleType.LONG),
                new StructType.Field("line", SimpleType.STRING)));
    // The file may change at any time, so it has no version that could be read again.
    return new Description(schema, OptionalLong.empty(), Optional.empty());
  }

  /** Each row is tested by its own values, so only the matching ones are given. */
  @Override
  public Condition remaining(Condition predicate) {
    return Condition.ALWAYS;
  }

  @Override
  public Splits scan(ScanRequest request) throws IOException {
    Path rows = run.folder().resolve("rows.csv");
    try (BufferedReader in = Files.newBufferedReader(file, encoding);
        Writer out = Files.newBufferedWriter(rows)) {
      out.write("number,line\n");
      long missing = request.limit().orElse(Long.MAX_VALUE);
      long number = 0;
      for (String line = in.readLine(); line != null && missing > 0; line = in.readLine()) {
        run.checkCancelled();
        Map<String, Object> row = Map.of("number", ++number, "line", line);
        if (request.predicate().mayHold(name -> ColumnBounds.of(Optional.of(row.get(name))))) {
          out.write(number + ",\"" + line.replace("\"", "\"\"") + "\"\n");
          missing--;
        }
      }
    }
    return new Splits.OfFiles(
        "csv",
        Map.of("header", "true", "sep", ",", "escape", "\"", "skipRows", "0", "skipFooter", "0"),
        List.of(new Splits.Split(rows, file.getFileName().toString(), List.of())));
  }
}
