package dev.teckel.internal.files.read.open;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.spi.Connector;
import java.util.List;

/**
 * The connector of a format whose files do not state their columns' types, such as Excel or XML. It
 * copies them to text that an engine scans. Listing, stores and increments are those of CSV.
 */
public interface FormatReader extends Connector {
  /** Checks all of the files, and settles the columns over them. */
  InputContents read(OpeningInput reading, List<InputFile> files, BadRows badRows);
}
