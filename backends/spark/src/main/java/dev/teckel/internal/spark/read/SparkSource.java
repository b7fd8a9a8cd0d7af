package dev.teckel.internal.spark.read;

import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.util.Optional;
import java.util.OptionalLong;

/** An input that Spark reads by its own rules. It pushes down by itself, from the query. */
public record SparkSource(Dataset view) implements TableSource {
  @Override
  public Description describe() {
    return new Description(view.schema(), OptionalLong.empty(), Optional.empty());
  }

  @Override
  public Splits scan(ScanRequest request) {
    return view;
  }
}
