package dev.teckel.internal.excel;

import dev.teckel.internal.connector.WorkbookFormat;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.csv.CsvReader;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.open.FormatReader;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/** The format {@code excel}. */
public final class ExcelProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "excel";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new ExcelFormat(run);
  }

  private record ExcelFormat(ConnectorContext run) implements FormatReader, WorkbookFormat {
    @Override
    public InputContents read(OpeningInput reading, List<InputFile> files, BadRows badRows) {
      return CsvReader.readSheets(
          reading, files, file -> SheetReader.transcribe(reading, file), badRows);
    }

    @Override
    public void write(List<Sheet> sheets, Path file) throws IOException {
      WorkbookWriter.write(sheets, file, run);
    }

    @Override
    public List<String> sheetNames(Path file) {
      try (WorkbookFile book = WorkbookFile.open(file, bytes -> {})) {
        return book.tabs().stream().map(WorkbookFile.Tab::name).toList();
      } catch (IOException | XMLStreamException noWorkbook) {
        return List.of();
      }
    }
  }
}
