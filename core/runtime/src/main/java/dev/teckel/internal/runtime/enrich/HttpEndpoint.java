package dev.teckel.internal.runtime.enrich;

import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.runtime.http.HttpCall;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The address and headers of an {@code enrich} step, and the call that they make of a key. */
public final class HttpEndpoint {
  private static final Pattern HOST_IS_COMPLETE =
      Pattern.compile("[^/]*//[^/?#]*[/?#].*", Pattern.DOTALL);

  private final Enrich step;

  HttpEndpoint(Enrich step) {
    this.step = step;
  }

  /** The errors and warnings about a step that need no data. */
  public static List<Diagnostic> inspect(Enrich step) {
    String asset = "asset `" + step.name() + "`";
    List<Diagnostic> found = new ArrayList<>();
    Optional<URI> uri = HttpCall.parse(String.join("key", step.urlParts()));
    if (uri.isEmpty()) {
      found.add(
          Diagnostic.error(
                  ErrorCode.FIELD,
                  "the `url` of " + asset + " is not a valid HTTP or HTTPS address")
              .withHelp("start it with `https://` and a host, and write a space as `%20`"));
    } else if (step.urlParts().size() > 1
        && !HOST_IS_COMPLETE.matcher(step.urlParts().get(0)).matches()) {
      found.add(
          Diagnostic.error(
                  ErrorCode.FIELD, "the `url` of " + asset + " lets the data choose the server")
              .withHelp("put the key in the path or the query"));
    } else if (uri.get().getScheme().equalsIgnoreCase("http")) {
      found.add(
          Diagnostic.warning(asset + " sends its keys and headers over plain `http`")
              .withHelp("use `https://`"));
    }
    step.headers()
        .forEach(
            (name, value) ->
                HttpCall.headerProblem(name, value)
                    .ifPresent(
                        problem ->
                            found.add(
                                Diagnostic.error(
                                    ErrorCode.FIELD,
                                    "header `" + name + "` of " + asset + " " + problem))));
    return found.stream().map(diagnostic -> diagnostic.at(step.origin())).toList();
  }

  /** The server, which messages may show, as they may not the path and the query. */
  String host() {
    return URI.create(String.join("key", step.urlParts())).getHost();
  }

  HttpCall call(NamedFrame.Column column, String key) {
    String method = step.method();
    String url = String.join(encode(key), step.urlParts());
    Optional<String> body = Optional.empty();
    if (step.urlParts().size() == 1 && !method.equals("GET")) {
      body =
          Optional.of(
              JsonWriter.line(
                  Map.of(column.name(), typed(key, column.type())), UnaryOperator.identity()));
    } else if (step.urlParts().size() == 1) {
      String bare = url.replaceFirst("#.*", "");
      url = bare + (bare.contains("?") ? "&" : "?") + encode(column.name()) + "=" + encode(key);
    }
    return new HttpCall(
        method, URI.create(url), step.headers(), body, step.timeout(), step.maxRetries());
  }

  private static Object typed(String key, DataType type) {
    if (type == SimpleType.BOOLEAN) {
      return Boolean.valueOf(key);
    }
    return type.isNumeric() && Character.isDigit(key.charAt(key.length() - 1))
        ? new BigDecimal(key)
        : key;
  }

  /** A key of dots alone is escaped too, or it would climb the URL's path. */
  private static String encode(String text) {
    String encoded = PercentEncoding.encode(text);
    return text.equals(".") || text.equals("..") ? encoded.replace(".", "%2E") : encoded;
  }
}
