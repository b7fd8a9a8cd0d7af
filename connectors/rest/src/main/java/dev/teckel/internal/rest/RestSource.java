package dev.teckel.internal.rest;

import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.text.LineParts;
import dev.teckel.internal.runtime.http.Addresses;
import dev.teckel.internal.runtime.http.HttpAnswer;
import dev.teckel.internal.runtime.http.HttpFailure;
import dev.teckel.internal.runtime.http.WebResource;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** Fetches the pages of one input into files of JSON lines. */
final class RestSource implements TableSource {
  private final InputSource input;
  private final ConnectorContext run;
  private final RestOptions options;
  private final WebResource service;

  RestSource(InputSource input, ConnectorContext run) {
    this.input = input;
    this.run = run;
    options = RestOptions.of(input);
    service = new WebResource(input);
  }

  @Override
  public Description describe() {
    return options
        .schema()
        .map(schema -> new Description(schema, OptionalLong.empty(), Optional.empty()))
        .orElse(Description.FROM_ROWS);
  }

  @Override
  public Splits scan(ScanRequest request) throws IOException {
    Path folder = run.folder();
    LineParts lines = new LineParts(folder.resolve("records"));
    Paging paging = new Paging(options, start(request.predicate()));
    // Dropped rows would leave fewer than the limit.
    long wanted =
        options.ofJson().containsKey("mode")
            ? Long.MAX_VALUE
            : request.limit().orElse(Long.MAX_VALUE);
    try (DigestOutputStream bytes = new DigestOutputStream(lines, digest());
        JsonGenerator out = JsonPage.JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
      Optional<URI> next = Optional.of(paging.first());
      while (next.isPresent() && paging.records() < wanted) {
        Path body = folder.resolve("page");
        PageRequest asked = PageRequest.of(next.get(), options);
        HttpAnswer<Path> response = service.download(asked.address(), asked.body(), body, run);
        if (response.status() == HttpURLConnection.HTTP_NO_CONTENT) {
          paging.end();
          break;
        }
        JsonPage page = new JsonPage(body, options, out);
        next =
            paging.after(
                page, HexFormat.of().formatHex(bytes.getMessageDigest().digest()), response);
      }
    } catch (HttpFailure failure) {
      throw service.failed(page(paging), failure);
    } catch (JsonPage.Unexpected problem) {
      throw InputProblems.failed(
          input.origin(),
          ErrorCode.DATA,
          "cannot read " + page(paging) + ": it " + problem.getMessage(),
          problem.help);
    }
    List<Path> files =
        lines.files().isEmpty() ? List.of(Files.createFile(folder.resolve("none"))) : lines.files();
    Map<String, String> reading = new LinkedHashMap<>(options.ofJson());
    reading.remove("schema");
    return new Splits.OfFiles(
        "json",
        reading,
        files.stream().map(file -> new Splits.Split(file, service.display(), List.of())).toList());
  }

  private String page(Paging paging) {
    return "page " + paging.pages() + " of `" + service.display() + "`";
  }

  private static MessageDigest digest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The first page's address, which asks only for what is new if the service can be told. */
  private URI start(Condition predicate) {
    return options
        .sinceParam()
        .flatMap(
            name -> least(predicate).map(value -> Addresses.with(service.address(), name, value)))
        .orElse(service.address());
  }

  /**
   * The value that the cursor is at least. A row without one is no row that a service would hold
   * back.
   */
  private Optional<String> least(Condition predicate) {
    String cursor = IncrementOptions.cursor(input).orElseThrow().column();
    if (predicate instanceof Condition.All all) {
      return all.parts().stream().flatMap(part -> least(part).stream()).findFirst();
    }
    if (predicate instanceof Condition.Any any) {
      List<Condition> tests =
          any.parts().stream()
              .filter(
                  part ->
                      !(part instanceof Condition.IsNull test
                          && !test.negated()
                          && test.column().equalsIgnoreCase(cursor)))
              .toList();
      return tests.size() == 1 ? least(tests.get(0)) : Optional.empty();
    }
    return predicate instanceof Condition.Comparison bound
            && bound.operator() == Condition.Operator.AT_LEAST
            && bound.column().equalsIgnoreCase(cursor)
        ? Optional.of(text(bound.value()))
        : Optional.empty();
  }

  private static String text(Object value) {
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).toPlainString()
        : value.toString();
  }
}
