package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.internal.parser.step.Steps;
import dev.teckel.model.Config;
import dev.teckel.model.Hooks;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a merged document into the model. */
public final class DocumentReader {
  private static final List<String> VERSIONS = List.of("3.0", "2.0");

  private final ParseContext reading;
  private final Fields document;
  private final Map<String, AssetMetadata> assetMetadata = new LinkedHashMap<>();

  private DocumentReader(Fields document) {
    this.reading = document.owner().reading();
    this.document = document;
  }

  /** The pipeline, which holds stand-ins if the reading met errors. */
  public static Pipeline read(Value root) {
    return root.object(document -> new DocumentReader(document).pipeline());
  }

  /** The shape of a document, as {@link ValueSchema#notation} gives it. */
  public static Object notation() {
    return ValueSchema.notation(
        root -> {
          root.object(DocumentReader::describe);
          read(root);
        });
  }

  /** In the order in which an editor offers them. */
  private static Fields describe(Fields document) {
    document.shape("version", "version");
    document.describe("input", "The data that is read.");
    document.describe("transformation", "The steps. Each has a name and one operation.");
    document.describe("output", "Where assets are written, all together or not at all.");
    document.describe("streamingInput", "Streams that are read. They need Spark.");
    document.describe("streamingOutput", "Streams that are written.");
    document.describe("quality", "Checks, which run before anything is published.");
    document.describe("hooks", "Shell commands around a run.");
    document.describe("pipeline", "What the pipeline says about itself.");
    document.describe("exposures", "What uses the results, such as dashboards.");
    document.shape("include", "include");
    document.shape("functions", "map of text");
    document.describe("functions", "Expressions with parameters, such as x -> round(x / 100, 2).");
    document.describe("templates", "Groups of steps with parameters.");
    document.shape("environments", "map of environment");
    document.describe("environments", "Variables, of which --env chooses one set.");
    return document;
  }

  private Pipeline pipeline() {
    document.optional("secrets").ifPresent(ConfigSections::declareSecrets);
    String version = version();
    document.extension("include");
    document.extension("environments");
    TemplateSection templates = new TemplateSection(document);
    reading.noteTemplates(templates.places());
    List<Value> entries =
        document.list("transformation", templates::expand).stream().flatMap(List::stream).toList();
    announceAssets(entries);
    document.extension("functions").ifPresent(FunctionSection::read);
    Config config =
        document.object("config", ConfigSections::config).orElse(ConfigSections.DEFAULT);
    EndpointSections endpoints = new EndpointSections(reading.assets(), config, assetMetadata);
    List<StreamingInput> streamingInputs =
        document.list("streamingInput", endpoints::streamingInput);
    List<InputSource> inputs = batch("input", !streamingInputs.isEmpty(), endpoints::input);
    List<Source> steps =
        entries.stream().map(this::transformation).flatMap(Optional::stream).toList();
    List<StreamingOutput> streamingOutputs =
        document.list("streamingOutput", endpoints::streamingOutput);
    List<OutputSource> outputs = batch("output", !streamingOutputs.isEmpty(), endpoints::output);

    Pipeline pipeline =
        new Pipeline(
            version,
            inputs,
            steps,
            outputs,
            streamingInputs,
            streamingOutputs,
            document.list("quality", QualitySection::suite),
            config,
            document.object("hooks", ConfigSections::hooks).orElse(new Hooks(List.of(), List.of())),
            document
                .object("pipeline", MetadataSections::pipeline)
                .orElse(MetadataSections.NO_PIPELINE),
            assetMetadata,
            document.list("exposures", MetadataSections::exposure));
    if ((inputs.isEmpty() && streamingInputs.isEmpty()) || mayHideAssets()) {
      reading.assets().markIncomplete();
    }
    reading.assets().check(steps);
    return pipeline;
  }

  private String version() {
    String version =
        document
            .required("version", ErrorCode.VERSION)
            .choice(VERSIONS, Function.identity(), ErrorCode.VERSION);
    if (version.equals("2.0")) {
      reading.useLenientCast();
    }
    return version;
  }

  /** An expression may be qualified by a name with hyphens that is defined further down. */
  private void announceAssets(List<Value> steps) {
    for (List<Value> section : List.of(items("input"), items("streamingInput"), steps)) {
      for (Value entry : section) {
        entry.peekAsset("name").ifPresent(reading.assets()::announce);
        entry
            .peek("split")
            .ifPresent(
                split -> {
                  split.peekAsset("pass").ifPresent(reading.assets()::announce);
                  split.peekAsset("fail").ifPresent(reading.assets()::announce);
                });
      }
    }
  }

  private List<Value> items(String section) {
    return document.optional(section).map(Value::peekItems).orElse(List.of());
  }

  /** Whether the transformations are there, but under a misspelled key or not as a list. */
  private boolean mayHideAssets() {
    return document.optional("transformation").filter(Value::isBroken).isPresent()
        || document.unasked().stream()
            .anyMatch(key -> document.nearest(key).filter("transformation"::equals).isPresent());
  }

  private <T> List<T> batch(String section, boolean hasStreams, Function<Value, T> reader) {
    return hasStreams
        ? document.list(section, reader)
        : document.required(section).nonEmptyList(reader);
  }

  private Optional<Source> transformation(Value entry) {
    return Subjects.asAsset(entry)
        .object(
            fields -> {
              AssetRef name = reading.assets().define(fields.required("name"));
              assetMetadata.put(name.name(), MetadataSections.ofTransformation(fields));
              // Its uses are expanded by now, but a slip for it should be known as one.
              fields.optional("template");
              if (entry instanceof ValueSchema schema) {
                describeStep(schema);
              }
              return Steps.read(new Origin(name.name(), name.span()), fields);
            });
  }

  private static void describeStep(ValueSchema entry) {
    entry.define("transformation");
    Steps.describe(entry);
    TemplateSection.describeUse(entry);
  }
}
