package dev.teckel.internal.files.write;

import dev.teckel.internal.files.read.text.Unpacking;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Turns the UTF-8 that backends write into the encoding, and the mark, that an output asks for. */
public final class Transcoding {
  private Transcoding() {}

  /**
   * Rewrites a staged file. A character that the encoding lacks is an error, never a question mark.
   */
  public static void apply(Path file, WriteOptions options, Origin origin) throws IOException {
    Charset encoding = options.text().encoding();
    Path converted = file.resolveSibling("." + file.getFileName());
    try (Reader from = open(file, options);
        Writer to =
            new OutputStreamWriter(
                options.codec().compress(Files.newOutputStream(converted)),
                encoding.newEncoder())) {
      // Java's UTF-16 writes a mark by itself.
      if (options.spreadsheet().bom() && !encoding.equals(StandardCharsets.UTF_16)) {
        to.write('\uFEFF');
      }
      from.transferTo(to);
    } catch (CharacterCodingException unmappable) {
      throw TeckelException.failed(
          OutputProblems.error(
                  origin,
                  ErrorCode.DATA,
                  "holds `"
                      + firstUnmappable(file, options)
                      + "`, which "
                      + encoding
                      + " cannot store")
              .withHelp("remove the option `encoding` to write UTF-8"),
          unmappable);
    }
    Files.move(converted, file, StandardCopyOption.REPLACE_EXISTING);
  }

  private static String firstUnmappable(Path file, WriteOptions options) throws IOException {
    CharsetEncoder encoder = options.text().encoding().newEncoder();
    try (BufferedReader text = open(file, options)) {
      return text.lines()
          .filter(line -> !encoder.canEncode(line))
          .flatMap(line -> line.codePoints().mapToObj(Character::toString))
          .filter(character -> !encoder.canEncode(character))
          .findFirst()
          .orElse("");
    }
  }

  private static BufferedReader open(Path file, WriteOptions options) throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            Unpacking.open(file, options.codec().forReading(), 0), StandardCharsets.UTF_8));
  }
}
