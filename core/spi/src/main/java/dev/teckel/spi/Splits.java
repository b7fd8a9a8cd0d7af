package dev.teckel.spi;

import dev.teckel.internal.common.Copies;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The rows of a scan, in pieces that an engine reads. A connector gives {@link OfFiles}. */
public interface Splits {
  /**
   * One local file, which stays as it is until the run ends. It need not lie within the roots.
   *
   * @param name what messages call it
   * @param folders the columns that have one value in it, each as a folder's name {@code key=value}
   */
  record Split(Path file, String name, List<String> folders) {
    public Split {
      folders = List.copyOf(folders);
    }
  }

  /**
   * Files that are checked and read as an input of this format with these options. The requested
   * columns are found by name. If the files name them otherwise, the option {@code schema} lists
   * them in the order of the request.
   *
   * @param format {@code parquet}, {@code csv} or {@code json}
   * @param splits in the order of their rows
   */
  record OfFiles(String format, Map<String, String> options, List<Split> splits) implements Splits {
    public OfFiles {
      options = Copies.ordered(options);
      splits = List.copyOf(splits);
    }
  }
}
