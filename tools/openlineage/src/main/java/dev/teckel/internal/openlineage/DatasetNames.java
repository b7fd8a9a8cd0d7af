package dev.teckel.internal.openlineage;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.internal.tools.lineage.RunFacts;
import dev.teckel.spi.Location;
import io.openlineage.client.utils.DatasetIdentifier;
import io.openlineage.client.utils.jdbc.JdbcDatasetUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names data by OpenLineage's conventions, so that other producers' events meet ours. */
final class DatasetNames {
  private static final Pattern ADDRESS = Pattern.compile("(?s)(\\w+)://([^/]*)(/?)(.*?)/?");
  private static final Set<String> BUCKETS = Set.of("s3", "gs");

  private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")++)\"|`([^`]++)`|[^.]++");
  private static final Pattern SCHEMA = Pattern.compile("[?&]currentSchema=([^&]+)");

  private DatasetNames() {}

  static DatasetIdentifier of(RunFacts.Located data) {
    DataEndpoint endpoint = data.endpoint();
    if (data.file().isPresent()) {
      return new DatasetIdentifier(data.file().get().toString(), "file");
    }
    if (endpoint.format().equals("kafka")) {
      return new DatasetIdentifier(
          endpoint.table().orElse(endpoint.asset()),
          "kafka://" + endpoint.option("kafka.bootstrap.servers").orElse("").split(",", -1)[0]);
    }
    if (endpoint.format().equals("iceberg") && endpoint.table().isPresent()) {
      return new DatasetIdentifier(endpoint.table().get(), Credentials.removed(endpoint.path()));
    }
    if (Location.of(endpoint.format(), endpoint.path()).isDatabase()) {
      // A query, in `query` or in brackets, has no name but that of its asset.
      String table = endpoint.table().filter(name -> !name.contains("(")).orElse(endpoint.asset());
      String url = endpoint.option("url").orElse(endpoint.path());
      return JdbcDatasetUtils.getDatasetIdentifier(
          Credentials.removed(url),
          new ArrayList<>(
              url.startsWith("jdbc:postgresql:")
                  ? inPostgres(table, url, endpoint)
                  : parts(table, UnaryOperator.identity())),
          new Properties());
    }
    Matcher address = ADDRESS.matcher(Credentials.removed(endpoint.path()));
    if (!address.matches()) {
      return new DatasetIdentifier(
          endpoint.path().isEmpty() ? endpoint.asset() : endpoint.place(), endpoint.format());
    }
    String scheme = address.group(1).toLowerCase(Locale.ROOT).replaceFirst("^s3[an]$", "s3");
    String name = (BUCKETS.contains(scheme) ? "" : address.group(3)) + address.group(4);
    return new DatasetIdentifier(name.isEmpty() ? "/" : name, scheme + "://" + address.group(2));
  }

  /** PostgreSQL's names have the schema, and the case in which the server keeps them. */
  private static List<String> inPostgres(String table, String url, DataEndpoint endpoint) {
    UnaryOperator<String> fold =
        name -> name.matches("[\\p{L}_][\\p{L}\\d_$]*") ? name.toLowerCase(Locale.ROOT) : name;
    List<String> parts = parts(table, fold);
    if (parts.size() > 1) {
      return parts;
    }
    Matcher inUrl = SCHEMA.matcher(url);
    String path =
        inUrl.find()
            ? PercentEncoding.decode(inUrl.group(1))
            : endpoint.option("currentSchema").orElse("public");
    return Stream.concat(parts(path.split(",", -1)[0], fold).stream(), parts.stream()).toList();
  }

  private static List<String> parts(String table, UnaryOperator<String> fold) {
    return PART.matcher(table.strip())
        .results()
        .map(
            part ->
                part.group(1) != null
                    ? part.group(1).replace("\"\"", "\"")
                    : Objects.requireNonNullElseGet(part.group(2), () -> fold.apply(part.group())))
        .toList();
  }
}
