package dev.teckel.internal.openlineage;

import dev.teckel.internal.tools.lineage.ColumnRef;
import dev.teckel.internal.tools.lineage.ColumnSources;
import dev.teckel.internal.tools.lineage.Link;
import dev.teckel.internal.tools.lineage.Role;
import dev.teckel.internal.tools.lineage.RunFacts;
import dev.teckel.model.Pipeline;
import dev.teckel.model.metadata.PipelineMetadata;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.utils.DatasetIdentifier;
import java.net.URI;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Collectors;

/** One event of a run. */
final class Event {
  private final OpenLineage make =
      new OpenLineage(URI.create("pkg:maven/dev.teckel/teckel-openlineage"));
  private final RunFacts facts;
  private final Map<String, DatasetIdentifier> inputs = new HashMap<>();

  Event(RunFacts facts) {
    this.facts = facts;
    facts.inputs().forEach(input -> inputs.put(input.endpoint().asset(), name(input)));
  }

  OpenLineage.RunEvent of(UUID run, Optional<String> namespace) {
    Optional<PipelineMetadata> about = facts.pipeline().map(Pipeline::metadata);
    boolean streams = facts.outputs().stream().anyMatch(output -> output.endpoint().stream());
    OpenLineage.JobFacetsBuilder job =
        make.newJobFacetsBuilder()
            .jobType(
                make.newJobTypeJobFacetBuilder()
                    .processingType(streams ? "STREAMING" : "BATCH")
                    .integration("TECKEL")
                    .jobType("JOB")
                    .build());
    about
        .flatMap(PipelineMetadata::description)
        .ifPresent(
            text ->
                job.documentation(
                    make.newDocumentationJobFacetBuilder().description(safe(text)).build()));
    return make.newRunEventBuilder()
        .eventType(facts.result().map(Event::type).orElse(OpenLineage.RunEvent.EventType.START))
        .eventTime(ZonedDateTime.now(ZoneOffset.UTC))
        .run(make.newRunBuilder().runId(run).facets(runFacets()).build())
        .job(
            make.newJobBuilder()
                .namespace(
                    safe(
                        namespace
                            .or(() -> about.flatMap(PipelineMetadata::namespace))
                            .orElse("teckel")))
                .name(safe(facts.job()))
                .facets(job.build())
                .build())
        .inputs(facts.inputs().stream().map(this::input).toList())
        .outputs(facts.outputs().stream().map(this::output).toList())
        .build();
  }

  private static OpenLineage.RunEvent.EventType type(RunResult result) {
    return switch (result.status()) {
      case SUCCEEDED -> OpenLineage.RunEvent.EventType.COMPLETE;
      case CANCELLED -> OpenLineage.RunEvent.EventType.ABORT;
      case INVALID, FAILED -> OpenLineage.RunEvent.EventType.FAIL;
    };
  }

  /** As in a notification, the notes of an error are left out, since they hold rows. */
  private OpenLineage.RunFacets runFacets() {
    OpenLineage.RunFacetsBuilder facets = make.newRunFacetsBuilder();
    facts
        .result()
        .map(RunResult::errors)
        .filter(errors -> !errors.isEmpty())
        .ifPresent(
            errors ->
                facets.errorMessage(
                    make.newErrorMessageRunFacetBuilder()
                        .programmingLanguage("JAVA")
                        .message(
                            errors.stream()
                                .map(
                                    error ->
                                        error.code().map(code -> code.code() + ": ").orElse("")
                                            + error.message())
                                .collect(Collectors.joining("\n")))
                        .build()));
    return facets.build();
  }

  private OpenLineage.InputDataset input(RunFacts.Located input) {
    DatasetIdentifier name = name(input);
    return make.newInputDatasetBuilder()
        .namespace(name.getNamespace())
        .name(name.getName())
        .facets(facets(input).build())
        .build();
  }

  private OpenLineage.OutputDataset output(RunFacts.Located output) {
    DatasetIdentifier name = name(output);
    OpenLineage.DatasetFacetsBuilder facets = facets(output);
    Optional.ofNullable(facts.sources().get(output.endpoint().asset()))
        .map(this::columnLineage)
        .ifPresent(facets::columnLineage);
    OpenLineage.OutputDatasetOutputFacetsBuilder written =
        make.newOutputDatasetOutputFacetsBuilder();
    rows(output)
        .ifPresent(
            rows ->
                written.outputStatistics(
                    make.newOutputStatisticsOutputDatasetFacetBuilder().rowCount(rows).build()));
    return make.newOutputDatasetBuilder()
        .namespace(name.getNamespace())
        .name(name.getName())
        .facets(facets.build())
        .outputFacets(written.build())
        .build();
  }

  private OptionalLong rows(RunFacts.Located output) {
    List<OutputResult> results =
        facts.result().stream()
            .flatMap(result -> result.outputs().stream())
            .filter(
                result ->
                    !result.rejects()
                        && result.asset().equals(output.endpoint().asset())
                        && result.format().equals(output.endpoint().format()))
            .toList();
    return results.stream()
        .filter(result -> results.size() == 1 || result.path().equals(safe(output.shown())))
        .filter(result -> result.status() == OutputResult.Status.PUBLISHED)
        .flatMapToLong(result -> result.rows().stream())
        .findFirst();
  }

  private OpenLineage.DatasetFacetsBuilder facets(RunFacts.Located data) {
    OpenLineage.DatasetFacetsBuilder facets = make.newDatasetFacetsBuilder();
    Optional.ofNullable(facts.schemas().get(data.endpoint().asset()))
        .ifPresent(
            schema ->
                facets.schema(
                    make.newSchemaDatasetFacetBuilder()
                        .fields(
                            schema.fields().stream()
                                .map(
                                    field ->
                                        make.newSchemaDatasetFacetFieldsBuilder()
                                            .name(safe(field.name()))
                                            .type(safe(field.type().toString()))
                                            .build())
                                .toList())
                        .build()));
    return facets;
  }

  private OpenLineage.ColumnLineageDatasetFacet columnLineage(ColumnSources sources) {
    OpenLineage.ColumnLineageDatasetFacetFieldsBuilder fields =
        make.newColumnLineageDatasetFacetFieldsBuilder();
    sources
        .columns()
        .forEach(
            (column, links) ->
                fields.put(
                    safe(column),
                    make.newColumnLineageDatasetFacetFieldsAdditionalBuilder()
                        .inputFields(inputFields(links))
                        .build()));
    return make.newColumnLineageDatasetFacetBuilder()
        .fields(fields.build())
        .dataset(inputFields(sources.rows()))
        .build();
  }

  private List<OpenLineage.InputField> inputFields(List<Link> links) {
    Map<ColumnRef, List<Link>> byColumn =
        links.stream()
            .collect(Collectors.groupingBy(Link::column, LinkedHashMap::new, Collectors.toList()));
    return byColumn.entrySet().stream()
        .map(
            uses -> {
              DatasetIdentifier input = Objects.requireNonNull(inputs.get(uses.getKey().asset()));
              return make.newInputFieldBuilder()
                  .namespace(input.getNamespace())
                  .name(input.getName())
                  .field(safe(uses.getKey().column()))
                  .transformations(
                      uses.getValue().stream().map(link -> transformation(link.role())).toList())
                  .build();
            })
        .toList();
  }

  private OpenLineage.InputFieldTransformations transformation(Role role) {
    OpenLineage.InputFieldTransformationsBuilder builder =
        make.newInputFieldTransformationsBuilder();
    return (switch (role) {
          case COPY -> builder.type("DIRECT").subtype("IDENTITY");
          case DERIVED -> builder.type("DIRECT").subtype("TRANSFORMATION");
          case AGGREGATED -> builder.type("DIRECT").subtype("AGGREGATION");
          case SQL ->
              builder
                  .type("INDIRECT")
                  .description("an sql step can see this column, and may use it");
          case FILTER -> builder.type("INDIRECT").subtype("FILTER");
          case JOIN -> builder.type("INDIRECT").subtype("JOIN");
          case GROUP -> builder.type("INDIRECT").subtype("GROUP_BY");
          case SORT -> builder.type("INDIRECT").subtype("SORT");
        })
        .build();
  }

  private DatasetIdentifier name(RunFacts.Located data) {
    DatasetIdentifier name = DatasetNames.of(data);
    return new DatasetIdentifier(safe(name.getName()), safe(name.getNamespace()));
  }

  private String safe(String text) {
    return facts.mask().apply(text);
  }
}
