package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.metadata.PipelineMetadata;
import dev.teckel.model.quality.Suite;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Map;

/**
 * A valid document, after merging and substitution (§4).
 *
 * @param assetMetadata what each input and transformation declares about itself, by name
 */
public record Pipeline(
    String version,
    List<InputSource> inputs,
    List<Source> transformations,
    List<OutputSource> outputs,
    List<StreamingInput> streamingInputs,
    List<StreamingOutput> streamingOutputs,
    List<Suite> quality,
    Config config,
    Hooks hooks,
    PipelineMetadata metadata,
    Map<String, AssetMetadata> assetMetadata,
    List<Exposure> exposures) {
  public Pipeline {
    inputs = List.copyOf(inputs);
    transformations = List.copyOf(transformations);
    outputs = List.copyOf(outputs);
    streamingInputs = List.copyOf(streamingInputs);
    streamingOutputs = List.copyOf(streamingOutputs);
    quality = List.copyOf(quality);
    assetMetadata = Copies.ordered(assetMetadata);
    exposures = List.copyOf(exposures);
  }
}
