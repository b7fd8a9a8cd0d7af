package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.runtime.http.HttpAnswer;
import dev.teckel.internal.runtime.http.HttpFailure;
import dev.teckel.internal.runtime.http.WebResource;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The one file at an HTTP or HTTPS address. Only its content tells whether it has changed. */
final class WebInput implements FetchedFiles {
  private static final int HEAD_BYTES = 256;

  private final RunConnectors run;
  private final InputSource input;
  private final WebResource resource;

  WebInput(RunConnectors run, InputSource input) {
    this.run = run;
    this.input = input;
    run.requireUris(input.origin());
    resource = new WebResource(input);
  }

  @Override
  public InputFiles.Listing list() {
    try {
      // A server may call a `.gz` file's own packing a coding, which the download undoes.
      String name = resource.display().replaceFirst("(?i)\\.gz$", "");
      Path file = run.folder().resolve(FetchedFiles.copyName(name, 0));
      refuseOtherAnswer(resource.download(resource.address(), Optional.empty(), file, run));
      InputFile copy =
          new InputFile(file, run.context().mask(resource.name()), Files.size(file), List.of());
      return new InputFiles.Listing(true, List.of(copy), List.of());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), resource.display(), failure);
    } catch (HttpFailure failure) {
      if (failure.status() == HttpURLConnection.HTTP_NOT_FOUND
          && ReadOptions.of(input).emptyIfMissing()) {
        return new InputFiles.Listing(false, List.of(), List.of());
      }
      throw resource.failed("`" + resource.display() + "`", failure);
    }
  }

  /** A page to log in, or an error in JSON, may have the status 200 and pass for CSV or text. */
  private void refuseOtherAnswer(HttpAnswer<Path> response) throws IOException {
    String type = response.headers().firstValue("Content-Type").orElse("");
    String head;
    try (InputStream body = Files.newInputStream(response.body())) {
      head = new String(body.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
    boolean page =
        head.matches("(?is)\\W*<(!doctype html|html)\\b.*")
            || (type.matches("(?i)text/html.*") && head.matches("(?s)\\W*<[!a-zA-Z].*"));
    boolean json = type.matches("(?i)[^;]*json.*") && head.matches("(?s)[\\s\\[]*\\{.*");
    if ((page && !input.format().equals("xml")) || (json && input.format().equals("csv"))) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  input.origin(), resource.display(), page ? "it is a web page" : "it is JSON")
              .withHelp(
                  "give the address of the file itself, and any login in `headers`"
                      + (page ? "" : "; read an API with the format `rest`")));
    }
  }

  @Override
  public String tag(InputFile copy) {
    return FetchedFiles.contentTag(input.origin(), copy);
  }

  @Override
  public void download(List<InputFile> files, long mostBytes) {}
}
