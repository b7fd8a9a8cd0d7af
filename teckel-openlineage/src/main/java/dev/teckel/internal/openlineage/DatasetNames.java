package dev.teckel.internal.openlineage;

import dev.teckel.internal.io.path.Credentials;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.internal.tools.lineage.Endpoint;
import dev.teckel.internal.tools.lineage.RunFacts;
import io.openlineage.client.utils.DatasetIdentifier;
import io.openlineage.client.utils.jdbc.JdbcDatasetUtils;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names data by OpenLineage's conventions, so that other producers' events meet ours. */
final class DatasetNames {
  private static final Pattern ADDRESS = Pattern.compile("(?s)(\\w+)://([^/]*)(/?)(.*?)/?");
  private static final Set<String> BUCKETS = Set.of("s3", "gs");

  private DatasetNames() {}

  static DatasetIdentifier of(RunFacts.Located data) {
    Endpoint endpoint = data.endpoint();
    if (data.file().isPresent()) {
      return new DatasetIdentifier(data.file().get().toString(), "file");
    }
    if (endpoint.format().equals("kafka")) {
      return new DatasetIdentifier(
          endpoint.table().orElse(endpoint.asset()),
          "kafka://" + endpoint.option("kafka.bootstrap.servers").orElse("").split(",", -1)[0]);
    }
    if (InputFiles.isDatabase(endpoint.format())) {
      // A query, in `query` or in brackets, has no name but that of its asset.
      String table = endpoint.table().filter(name -> !name.contains("(")).orElse(endpoint.asset());
      return JdbcDatasetUtils.getDatasetIdentifier(
          Credentials.removed(endpoint.option("url").orElse(endpoint.path())),
          table,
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
}
