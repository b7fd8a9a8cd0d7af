package dev.teckel.internal.tools.project;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.tools.lineage.DataEndpoint;
import dev.teckel.internal.tools.survey.DeclaredInput;
import dev.teckel.internal.tools.survey.PlannedInput;
import dev.teckel.model.WriteMode;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands the planned columns of outputs on to the inputs that read them. */
final class ProjectColumns {
  private final PipelineProject project;
  private final Map<String, StructType> schemas = new HashMap<>();

  ProjectColumns(PipelineProject project) {
    this.project = project;
  }

  void planned(ProjectMember member, Map<String, StructType> own) {
    own.forEach((asset, schema) -> schemas.put(member.qualified(asset), schema));
  }

  /** Those of a pipeline's inputs whose columns can be told from its writers. */
  Map<String, PlannedInput> inputs(ProjectMember reader) {
    Map<String, PlannedInput> inputs = new HashMap<>();
    project.feeds(reader).stream()
        .collect(Collectors.groupingBy(feed -> feed.input().asset()))
        .forEach((asset, feeds) -> of(feeds).ifPresent(planned -> inputs.put(asset, planned)));
    return inputs;
  }

  private Optional<PlannedInput> of(List<Feed> feeds) {
    DataEndpoint input = feeds.get(0).input();
    Map<String, StructType.Field> fields = new LinkedHashMap<>();
    for (Feed feed : feeds) {
      Optional<List<StructType.Field>> read = asRead(feed);
      if (read.isEmpty()) {
        return Optional.empty();
      }
      read.get().forEach(field -> fields.putIfAbsent(field.name(), field));
    }
    input
        .option("fileColumn")
        .ifPresent(name -> fields.put(name, new StructType.Field(name, SimpleType.STRING)));
    return Optional.of(
        new PlannedInput(
            new StructType(List.copyOf(fields.values())),
            feeds.stream().anyMatch(ProjectColumns::keepsOtherData),
            !isText(input)));
  }

  /** The columns that an input will find in an output, unless they cannot be told. */
  private Optional<List<StructType.Field>> asRead(Feed feed) {
    DataEndpoint input = feed.input();
    StructType written = schemas.get(feed.writer().qualified(feed.output().asset()));
    if (written == null || !passesColumnsOn(feed)) {
      return Optional.empty();
    }
    List<String> keys =
        feed
            .output()
            .option("partitionBy")
            .filter(
                any -> FileSource.reads(input.format()) || InputFiles.isConverted(input.format()))
            .stream()
            .flatMap(names -> Stream.of(names.split(",", -1)))
            .map(String::strip)
            .toList();
    Map<Boolean, List<StructType.Field>> inFolders =
        written.fields().stream()
            .collect(
                Collectors.partitioningBy(field -> !Names.matches(field.name(), keys).isEmpty()));
    List<StructType.Field> fields = new ArrayList<>();
    boolean csv = input.format().equalsIgnoreCase("csv");
    for (StructType.Field field : inFolders.getOrDefault(false, List.of())) {
      fields.add(
          !csv
              ? field
              : new StructType.Field(
                  isSet(input, "header") ? field.name() : "_c" + fields.size(),
                  isSet(input, "inferSchema") ? field.type() : SimpleType.STRING));
    }
    List<StructType.Field> read =
        new ArrayList<>(
            DeclaredInput.schema(input.origin(), input.options())
                .map(StructType::fields)
                .orElse(fields));
    inFolders.getOrDefault(true, List.of()).stream()
        .filter(key -> Names.matches(key.name(), new StructType(read).names()).isEmpty())
        .toList()
        .forEach(read::add);
    return Optional.of(read);
  }

  /**
   * Whether the input's columns are the asset's, and not those of a query or of a row taken for a
   * header.
   */
  static boolean passesColumnsOn(Feed feed) {
    DataEndpoint input = feed.input();
    return !feed.rejects()
        && !input.stream()
        && input.format().equalsIgnoreCase(feed.output().format())
        && input.option("query").isEmpty()
        && input.table().filter(table -> table.contains("(")).isEmpty()
        && (!input.format().equalsIgnoreCase("csv")
            || !isSet(input, "header")
            || isSet(feed.output(), "header"));
  }

  private static boolean keepsOtherData(Feed feed) {
    return !feed.whole()
        || Location.isDatabase(feed.output().format())
        || feed.output().option("replaceWhere").isPresent()
        || feed.writer().pipeline().outputs().stream()
            .anyMatch(
                output ->
                    output.origin().equals(feed.output().origin())
                        && (output.mode() == WriteMode.APPEND
                            || output.mode() == WriteMode.IGNORE));
  }

  private static boolean isText(DataEndpoint data) {
    return !Set.of("parquet", "delta", "orc", "avro")
        .contains(data.format().toLowerCase(Locale.ROOT));
  }

  static boolean isSet(DataEndpoint data, String option) {
    return data.option(option).filter("true"::equalsIgnoreCase).isPresent();
  }
}
