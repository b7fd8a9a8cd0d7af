package dev.teckel.internal.delta.table;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.read.InputProblems;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table features that are honoured. Kernel knows more, but the engine reads and writes the data
 * files, so a feature counts only once it is listed here.
 */
public final class Features {
  /** Columns of the variant and spatial types are refused by their types. */
  private static final Set<String> READ =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "geospatial",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  /** Kernel refuses constraints, invariants, and generated or identity columns that are in use. */
  private static final Set<String> ALSO_WRITTEN =
      Set.of(
          "allowColumnDefaults",
          "appendOnly",
          "changeDataFeed",
          "checkConstraints",
          "domainMetadata",
          "generatedColumns",
          "identityColumns",
          "inCommitTimestamp",
          "invariants",
          "rowTracking");

  private Features() {}

  public static void requireReadable(SnapshotImpl table) {
    require(table.getProtocol().getReaderFeatures().stream(), Set.of());
  }

  /** A feature that is unknown may keep files that the log does not seem to name. */
  public static void requireKnown(SnapshotImpl table) {
    require(all(table).filter(name -> !name.equals("clustering")), ALSO_WRITTEN);
  }

  private static Stream<String> all(SnapshotImpl table) {
    return table.getProtocol().getImplicitlyAndExplicitlySupportedFeatures().stream()
        .map(TableFeature::featureName);
  }

  public static void requireWritable(SnapshotImpl table) {
    require(all(table), ALSO_WRITTEN);
    TableFeatures.validateKernelCanWriteToTable(
        table.getProtocol(), table.getMetadata(), table.getPath());
    if (!columnMapping(table).equals("none")) {
      throw refusal(Set.of("columnMapping"));
    }
  }

  public static void requireRemovable(SnapshotImpl table, String remedy) {
    if (isOn(table, "delta.appendOnly")) {
      throw new Unsupported("it is append-only", remedy);
    }
    if (isOn(table, "delta.enableChangeDataFeed")) {
      throw new Unsupported(
          "it has a change data feed, and so can only be appended to",
          remedy + ", or " + Unsupported.BY_SPARK);
    }
  }

  public static boolean tracksRows(SnapshotImpl table) {
    return isOn(table, "delta.enableRowTracking");
  }

  /** {@code none}, {@code name} or {@code id}. */
  public static String columnMapping(SnapshotImpl table) {
    return table
        .getTableProperties()
        .getOrDefault("delta.columnMapping.mode", "none")
        .toLowerCase(Locale.ROOT);
  }

  private static boolean isOn(SnapshotImpl table, String property) {
    return Boolean.parseBoolean(table.getTableProperties().get(property));
  }

  private static void require(Stream<String> features, Set<String> alsoKnown) {
    Set<String> unknown =
        features
            .filter(name -> !READ.contains(name) && !alsoKnown.contains(name))
            .collect(Collectors.toSet());
    if (!unknown.isEmpty()) {
      throw refusal(unknown);
    }
  }

  static Unsupported refusal(Set<String> features) {
    return new Unsupported(
        "it uses "
            + InputProblems.list(features.stream().sorted().toList())
            + ", which Teckel cannot honour",
        Unsupported.BY_SPARK);
  }
}
