package dev.teckel.model.source.columns;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Adds the response of an HTTP call made for each distinct key (§8.26).
 *
 * @param urlParts the URL, cut at each placeholder for the key; one part if it has none
 */
public record Enrich(
    Origin origin,
    AssetRef from,
    List<String> urlParts,
    String method,
    ColumnName keyColumn,
    ColumnName responseColumn,
    Map<String, String> headers,
    OnError onError,
    Duration timeout,
    int maxRetries)
    implements Source {
  public Enrich {
    urlParts = List.copyOf(urlParts);
    headers = Copies.ordered(headers);
  }

  /** What a failed call does to its rows. */
  public enum OnError {
    NULL,
    FAIL,
    SKIP
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
