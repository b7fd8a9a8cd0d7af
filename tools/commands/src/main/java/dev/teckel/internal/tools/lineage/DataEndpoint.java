package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.tools.survey.DeclaredInput;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Data that a pipeline reads or writes, in a batch or as a stream.
 *
 * @param path as written, or empty if it has none
 */
public record DataEndpoint(
    Origin origin, String format, String path, Map<String, String> options, boolean stream) {
  public static List<DataEndpoint> inputs(Pipeline pipeline) {
    return Stream.concat(
            pipeline.inputs().stream()
                .map(
                    input ->
                        new DataEndpoint(
                            input.origin(), input.format(), input.path(), input.options(), false)),
            pipeline.streamingInputs().stream()
                .map(
                    input ->
                        new DataEndpoint(
                            input.origin(),
                            input.format(),
                            input.path().orElse(""),
                            input.options(),
                            true)))
        .toList();
  }

  public static List<DataEndpoint> outputs(Pipeline pipeline) {
    return outputs(pipeline.outputs(), pipeline.streamingOutputs());
  }

  public static List<DataEndpoint> outputs(
      List<OutputSource> batches, List<StreamingOutput> streams) {
    return Stream.concat(
            batches.stream()
                .map(
                    output ->
                        new DataEndpoint(
                            output.origin(),
                            output.format(),
                            output.path(),
                            output.options(),
                            false)),
            streams.stream()
                .map(
                    output ->
                        new DataEndpoint(
                            output.origin(),
                            output.format(),
                            output.path().orElse(""),
                            output.options(),
                            true)))
        .toList();
  }

  public String asset() {
    return origin.asset();
  }

  public Optional<String> option(String name) {
    return DeclaredInput.option(options, name);
  }

  /** The table or topic, where the path alone does not say what is meant. */
  public Optional<String> table() {
    return Stream.of("dbtable", "table", "topic", "subscribe", "subscribePattern")
        .flatMap(name -> option(name).stream())
        .findFirst();
  }

  public boolean isLocal() {
    return !path.isEmpty() && Location.of(format, path).isLocal();
  }

  /** Where it is, without any login. */
  public String place() {
    String address =
        isLocal() ? path : Credentials.removed(path.isEmpty() ? option("url").orElse("") : path);
    return (address + " " + table().orElse("")).strip();
  }

  public JsonWriter json() {
    return JsonWriter.object().with("asset", asset()).with("format", format).with("path", place());
  }
}
