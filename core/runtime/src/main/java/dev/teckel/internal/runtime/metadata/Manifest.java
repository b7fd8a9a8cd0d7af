package dev.teckel.internal.runtime.metadata;

import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.ColumnMetadata;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.metadata.Owner;
import dev.teckel.model.metadata.PipelineMetadata;
import dev.teckel.model.source.AssetRef;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A pipeline's metadata as JSON, with tags inherited and URNs made (§18, §19). */
public final class Manifest {
  private final Pipeline pipeline;
  private final PipelineDag dag;
  private final Tags tags;

  public Manifest(Pipeline pipeline) {
    this.pipeline = pipeline;
    dag = PipelineDag.declared(pipeline);
    tags = new Tags(pipeline, dag);
  }

  /** Adds the fields {@code pipeline}, {@code assets}, {@code outputs} and {@code exposures}. */
  public JsonWriter addTo(JsonWriter object) {
    Map<String, JsonWriter> assets = new HashMap<>();
    pipeline
        .inputs()
        .forEach(
            input ->
                assets.put(
                    input.name(),
                    asset(input.name(), "input")
                        .with("format", input.format())
                        .with("path", input.path())));
    for (StreamingInput input : pipeline.streamingInputs()) {
      String name = input.origin().asset();
      assets.put(
          name,
          asset(name, "streamingInput").with("format", input.format()).with("path", input.path()));
    }
    Operations.of(pipeline).forEach((name, operation) -> assets.put(name, asset(name, operation)));
    return object
        .with("pipeline", about(pipeline.metadata()))
        .with("assets", dag.order().stream().map(assets::get).toList())
        .with(
            "outputs",
            Stream.concat(
                    pipeline.outputs().stream().map(this::output),
                    pipeline.streamingOutputs().stream().map(this::output))
                .toList())
        .with("exposures", pipeline.exposures().stream().map(Manifest::exposure).toList());
  }

  private JsonWriter asset(String name, String kind) {
    JsonWriter asset =
        named("name", name)
            .with("kind", kind)
            .with("dependsOn", dag.dependencies(name).stream().distinct().toList());
    return declared(asset, tags.declaredBy(name), tags.of(name));
  }

  private JsonWriter output(OutputSource output) {
    JsonWriter json =
        named("asset", output.name())
            .with("format", output.format())
            .with("path", output.path())
            .with("mode", output.mode());
    return declared(json, output.metadata(), tags.of(output));
  }

  private JsonWriter output(StreamingOutput output) {
    String asset = output.origin().asset();
    JsonWriter json =
        named("asset", asset)
            .with("format", output.format())
            .with("path", output.path())
            .with("outputMode", output.outputMode());
    return declared(json, AssetMetadata.NONE, tags.of(asset));
  }

  private JsonWriter named(String field, String asset) {
    return JsonWriter.object()
        .with(field, asset)
        .with(
            "urn",
            pipeline
                .metadata()
                .namespace()
                .map(namespace -> "teckel://" + namespace + "/" + asset));
  }

  private static JsonWriter declared(
      JsonWriter json, AssetMetadata metadata, Set<String> inherited) {
    return json.with("description", metadata.description())
        .with("tags", inherited)
        .with("owner", metadata.owner().map(Manifest::owner))
        .with("freshness", metadata.freshness())
        .with("maturity", metadata.maturity())
        .with("columns", metadata.columns().stream().map(Manifest::column).toList())
        .with("meta", metadata.meta());
  }

  private static JsonWriter column(ColumnMetadata column) {
    return JsonWriter.object()
        .with("name", column.name().text())
        .with("description", column.description())
        .with("tags", column.tags())
        .with("constraints", column.constraints())
        .with("glossaryTerm", column.glossaryTerm())
        .with("meta", column.meta());
  }

  private static JsonWriter about(PipelineMetadata metadata) {
    return JsonWriter.object()
        .with("name", metadata.name())
        .with("namespace", metadata.namespace())
        .with("version", metadata.version())
        .with("description", metadata.description())
        .with("owner", metadata.owner().map(Manifest::owner))
        .with("tags", metadata.tags())
        .with("schedule", metadata.schedule())
        .with("freshness", metadata.freshness())
        .with(
            "links",
            metadata.links().stream()
                .map(
                    link -> JsonWriter.object().with("label", link.label()).with("url", link.url()))
                .toList())
        .with("contacts", metadata.contacts().stream().map(Manifest::contact).toList())
        .with(
            "catalog",
            metadata
                .catalog()
                .map(
                    catalog ->
                        JsonWriter.object()
                            .with("target", catalog.target())
                            .with("namespace", catalog.namespace())))
        .with("meta", metadata.meta());
  }

  private static JsonWriter contact(PipelineMetadata.Contact contact) {
    return JsonWriter.object()
        .with("name", contact.name())
        .with("email", contact.email())
        .with("role", contact.role());
  }

  private static JsonWriter owner(Owner owner) {
    return JsonWriter.object()
        .with("name", owner.name())
        .with("email", owner.email())
        .with("type", owner.type());
  }

  private static JsonWriter exposure(Exposure exposure) {
    return JsonWriter.object()
        .with("name", exposure.name())
        .with("type", exposure.type())
        .with("description", exposure.description())
        .with("url", exposure.url())
        .with("maturity", exposure.maturity())
        .with("owner", exposure.owner().map(Manifest::owner))
        .with("dependsOn", exposure.dependsOn().stream().map(AssetRef::name).toList())
        .with("tags", exposure.tags())
        .with("meta", exposure.meta());
  }
}
