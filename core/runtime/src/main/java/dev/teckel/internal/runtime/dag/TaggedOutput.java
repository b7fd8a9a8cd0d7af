package dev.teckel.internal.runtime.dag;

import dev.teckel.internal.runtime.metadata.Tags;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An output or a streaming one, with its own tags, those that it inherits, and the pipeline's. */
public record TaggedOutput(Origin origin, Set<String> tags) {
  public static List<TaggedOutput> of(Pipeline pipeline) {
    Tags tags = new Tags(pipeline, PipelineDag.declared(pipeline));
    BiFunction<Origin, Set<String>, TaggedOutput> tagged =
        (origin, own) ->
            new TaggedOutput(
                origin,
                Stream.concat(own.stream(), pipeline.metadata().tags().stream())
                    .collect(Collectors.toCollection(LinkedHashSet::new)));
    return Stream.concat(
            pipeline.outputs().stream()
                .map(output -> tagged.apply(output.origin(), tags.of(output))),
            pipeline.streamingOutputs().stream()
                .map(output -> tagged.apply(output.origin(), tags.of(output.origin().asset()))))
        .toList();
  }

  /**
   * Those that a word selects, by their names or else by their tags. It fails if there are none.
   */
  public static List<TaggedOutput> selected(OutputSelector word, List<TaggedOutput> outputs) {
    return Stream.of(word, word.asTag())
        .map(selector -> outputs.stream().filter(output -> output.matches(selector)).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                TeckelException.invalid(
                    word.unmatched(
                        outputs.stream().map(output -> output.origin().asset()).toList(),
                        outputs.stream().flatMap(output -> output.tags().stream()).toList())));
  }

  public boolean matches(OutputSelector selector) {
    return selector.matches(origin.asset(), tags);
  }
}
