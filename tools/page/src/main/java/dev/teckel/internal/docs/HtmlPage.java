package dev.teckel.internal.docs;

import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Workers;
import dev.teckel.internal.tools.lineage.Lineage;
import dev.teckel.internal.tools.lineage.PageWriter;
import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Puts the page together. The pipeline's words enter it only as JSON, which the script shows as
 * text, and the page's policy lets nothing run or load but that script and its style.
 */
public final class HtmlPage implements PageWriter {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
  private static final List<String> SCRIPTS =
      List.of("model.js", "graph.js", "details.js", "page.js");

  @Override
  public String write(
      Lineage lineage, String document, Optional<Path> report, Consumer<Diagnostic> warnings) {
    Optional<LastRun> run = report.map(LastRun::read);
    JsonWriter contents =
        Workers.onDeepStack(
            new Cancellation(), () -> new PageContents(lineage, run).json(document, warnings));
    String style = resource("page.css");
    String script =
        SCRIPTS.stream()
            .map(HtmlPage::resource)
            .collect(Collectors.joining("\n", "\"use strict\";\n", ""));
    Map<String, String> parts =
        Map.of(
            "mark", MARK,
            "policy",
                "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(script),
            "style", style,
            "script", script,
            "data",
                JsonWriter.line(contents, lineage.analysis().mask()::text).replace("<", "\\u003c"));
    return PLACEHOLDER
        .matcher(resource("page.html"))
        .replaceAll(
            found -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(found.group(1)))));
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String text) {
    try {
      return "'sha256-"
          + Base64.getEncoder()
              .encodeToString(
                  MessageDigest.getInstance("SHA-256")
                      .digest(text.getBytes(StandardCharsets.UTF_8)))
          + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
