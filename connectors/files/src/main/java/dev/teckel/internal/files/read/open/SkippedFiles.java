package dev.teckel.internal.files.read.open;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.Decompressor;
import dev.teckel.internal.files.read.text.Unpacking;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes sure that the files which a folder's listing passes over hold no rows of the input. */
public final class SkippedFiles {
  /** How much of a skipped file is needed. A packed one may give nothing before a whole block. */
  public static final int NEEDED_BYTES = 1 << 20;

  private static final int HEAD_BYTES = 1 << 14;
  private static final Set<String> ARCHIVES =
      Set.of("tar", "tgz", "7z", "rar", "lz4", "lzo", "snappy", "br", "deflate", "z");
  private static final Map<String, String> MAGIC =
      Map.of("parquet", "PAR1", "avro", "Obj\1", "orc", "ORC");

  private static final Set<String> OTHER_WORKBOOKS = Set.of("xls", "xlsb", "ods");

  private SkippedFiles() {}

  /** Refuses an archive, and a file that is like those read. Gives a note of the others. */
  static Optional<Diagnostic> check(
      InputSource input, OpeningInput reading, InputFiles.Listing listing) {
    if (listing.skipped().isEmpty()) {
      return Optional.empty();
    }
    String title = InputFormat.title(input.format());
    String format = title.toLowerCase(Locale.ROOT);
    Predicate<String> alike = likeness(format, reading, listing.all());
    String extension =
        listing.all().stream().findFirst().map(SkippedFiles::ending).orElse("." + format);
    String without = "; to leave it out, end the `path` in `/**/*" + extension + "`";
    for (InputFile file : listing.skipped()) {
      if (file.extension().equals("zip")) {
        throw refusal(
            input,
            file,
            "is an archive",
            "unpack it, or read it with a `path` that ends in `.zip/*" + extension + "`" + without);
      }
      if (format.equals("excel") && OTHER_WORKBOOKS.contains(file.extension())) {
        throw refusal(input, file, "is a workbook of another kind", "save it as `.xlsx`" + without);
      }
      if (ARCHIVES.contains(file.extension())) {
        throw refusal(input, file, "is an archive", "unpack it" + without);
      }
      if (!file.isDocument() && alike.test(head(file, reading))) {
        throw refusal(
            input,
            file,
            "seems to hold its rows too",
            "to read it, rename it to end in `." + format + "`" + without);
      }
    }
    List<String> names = listing.skipped().stream().map(InputFile::display).toList();
    return Optional.of(
        Diagnostic.note(
                "input `"
                    + input.name()
                    + "` skips what is not named as a "
                    + title
                    + " file: "
                    + InputProblems.list(names))
            .at(new Origin(input.name(), Span.NONE)));
  }

  private static Predicate<String> likeness(
      String format, OpeningInput reading, List<InputFile> read) {
    ReadOptions options = reading.options();
    String magic = MAGIC.get(format);
    if (magic != null) {
      return head -> head.startsWith(magic);
    }
    if (format.equals("excel")) {
      return head -> false;
    }
    if (format.equals("xml")) {
      String row = "<(\\w+:)?" + Pattern.quote(options.xml().rowTag().orElse("")) + "[\\s/>]";
      return head ->
          head.stripLeading().startsWith("<") && Pattern.compile(row).matcher(head).find();
    }
    List<String> own = models(read).stream().map(file -> head(file, reading)).toList();
    return head ->
        own.stream()
            .anyMatch(
                model ->
                    format.equals("json")
                        ? Likeness.ofJson(model, head)
                        : Likeness.ofCsv(model, head, options.csv().header()));
  }

  /** Exports change with time, and a folder lists them in order. */
  private static List<InputFile> models(List<InputFile> read) {
    return read.size() < 2 ? read : List.of(read.get(0), read.get(read.size() - 1));
  }

  /** The files whose starts the check looks at. */
  public static List<InputFile> compared(InputSource input, InputFiles.Listing listing) {
    boolean text = !MAGIC.containsKey(InputFormat.title(input.format()).toLowerCase(Locale.ROOT));
    return Stream.concat(
            listing.skipped().stream(), models(text ? listing.all() : List.of()).stream())
        .toList();
  }

  private static String ending(InputFile file) {
    String name = String.valueOf(file.path().getFileName());
    int dot = name.toLowerCase(Locale.ROOT).lastIndexOf("." + file.extension());
    return dot < 0 ? "" : name.substring(dot);
  }

  /** The start of a file, good enough to compare and never shown. */
  private static String head(InputFile file, OpeningInput reading) {
    byte[] bytes = new byte[HEAD_BYTES];
    int length;
    try (InputStream stream = open(file, reading)) {
      length = stream.readNBytes(bytes, 0, bytes.length);
    } catch (IOException unreadable) {
      return "";
    }
    Charset encoding =
        Decoding.marked(bytes)
            .or(reading.options().text()::encoding)
            .orElse(StandardCharsets.UTF_8);
    return new String(bytes, 0, length, encoding).replace("\uFEFF", "");
  }

  private static InputStream open(InputFile file, OpeningInput reading) throws IOException {
    Compression compression = Compression.ofName(file.path().toString());
    if (!compression.hasConnector()) {
      return Unpacking.open(file.path(), compression, 0);
    }
    try (InputStream packed = Files.newInputStream(file.path())) {
      return ((Decompressor) reading.connector(compression.toString()))
          .open(new ByteArrayInputStream(packed.readNBytes(NEEDED_BYTES)));
    }
  }

  private static TeckelException refusal(
      InputSource input, InputFile file, String reason, String help) {
    return InputProblems.failed(
        input.origin(),
        ErrorCode.DATA,
        "would skip `" + file.display() + "`, which " + reason,
        help);
  }
}
