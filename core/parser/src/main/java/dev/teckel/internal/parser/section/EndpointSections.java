package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.read.AssetNames;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.ValueSchema;
import dev.teckel.model.Config;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.AssetRef;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads inputs and outputs (§6, §7), and their streaming forms (§15). */
final class EndpointSections {
  private static final Pattern TRIGGER =
      Pattern.compile(
          "(processingTime|continuous): *(\\d{1,9}) *(millisecond|second|minute|hour|day)s?");

  private final AssetNames names;
  private final Config config;
  private final Map<String, AssetMetadata> assetMetadata;

  /** What inputs declare about themselves is put in {@code assetMetadata}. */
  EndpointSections(AssetNames names, Config config, Map<String, AssetMetadata> assetMetadata) {
    this.names = names;
    this.config = config;
    this.assetMetadata = assetMetadata;
  }

  InputSource input(Value entry) {
    return Subjects.asAsset(entry)
        .object(
            fields -> {
              Origin origin = origin(names.define(fields.required("name")));
              String format = format(fields, Config.Role.READER, FormatFields.READ);
              fields.describe("path", "A file, a folder, a glob or a URL.");
              fields.shape("options", "readOptions");
              fields.define("input");
              InputSource input =
                  new InputSource(
                      origin,
                      format,
                      FormatFields.path(fields, format),
                      FormatFields.options(fields, format));
              assetMetadata.put(origin.asset(), MetadataSections.ofInput(fields));
              return input;
            });
  }

  OutputSource output(Value entry) {
    return Subjects.asOutput(entry)
        .object(
            fields -> {
              Origin origin = origin(names.mention(fields.required("name"), AssetNames.Use.OUTPUT));
              String format = format(fields, Config.Role.WRITER, FormatFields.WRITTEN);
              fields.describe(
                  "path", "One file if it ends in the format's extension, and otherwise a folder.");
              fields.describe(
                  "mode", "What to do if the destination exists. The default is error.");
              fields.shape("options", "writeOptions");
              fields.define("output");
              return new OutputSource(
                  origin,
                  format,
                  FormatFields.path(fields, format),
                  fields.choice("mode", WriteMode.ERROR, ErrorCode.UNKNOWN_WRITE_MODE),
                  FormatFields.options(fields, format),
                  MetadataSections.ofOutput(fields));
            });
  }

  StreamingInput streamingInput(Value entry) {
    return Subjects.asAsset(entry)
        .object(
            fields -> {
              fields.define("streamingInput");
              return new StreamingInput(
                  origin(names.define(fields.required("name"))),
                  anyFormat(fields, formats(Config.Role.READER, "kafka")),
                  fields.text("path"),
                  fields.options(),
                  fields.optional("trigger").map(EndpointSections::trigger));
            });
  }

  StreamingOutput streamingOutput(Value entry) {
    return Subjects.asOutput(entry)
        .object(
            fields ->
                new StreamingOutput(
                    origin(names.mention(fields.required("name"), AssetNames.Use.OUTPUT)),
                    anyFormat(fields, formats(Config.Role.WRITER, "kafka")),
                    fields.text("path"),
                    fields.options(),
                    fields.choice("outputMode", StreamingOutput.Mode.APPEND),
                    fields.text("checkpointLocation"),
                    fields.optional("trigger").map(EndpointSections::trigger)));
  }

  private static Origin origin(AssetRef name) {
    return new Origin(name.name(), name.span());
  }

  /** A format that ships is an extension, unless the document declares one of its name. */
  private String format(Fields fields, Config.Role role, List<String> shipped) {
    String format = anyFormat(fields, formats(role, shipped.toArray(String[]::new)));
    if (shipped.contains(format) && !formats(role).contains(format)) {
      fields.required("format").extension("the format `" + format + "`");
    }
    return format;
  }

  private static String anyFormat(Fields fields, List<String> known) {
    if (fields.owner() instanceof ValueSchema entry) {
      entry.field("format").or("text -- A format that config.components adds.");
    }
    return FormatFields.format(fields, known);
  }

  private List<String> formats(Config.Role role, String... further) {
    List<String> formats = new ArrayList<>(FormatFields.STANDARD);
    formats.addAll(List.of(further));
    for (Config.Component component : config.components()) {
      if (component.role() == role && !component.name().isEmpty()) {
        formats.add(component.name());
      }
    }
    return formats;
  }

  private static Trigger trigger(Value value) {
    String text = value.shaped("trigger").text().strip();
    Matcher parts = TRIGGER.matcher(text);
    if (parts.matches()) {
      ChronoUnit unit =
          parts.group(3).equals("millisecond")
              ? ChronoUnit.MILLIS
              : ChronoUnit.valueOf(parts.group(3).toUpperCase(Locale.ROOT) + "S");
      return new Trigger(
          parts.group(1).equals("continuous")
              ? Trigger.Kind.CONTINUOUS
              : Trigger.Kind.PROCESSING_TIME,
          Duration.of(Long.parseLong(parts.group(2)), unit));
    }
    if (!text.equals("once")) {
      value.expected(
          "`once`, or a form such as `processingTime:10 seconds` or `continuous:1 second`,");
    }
    return new Trigger(Trigger.Kind.ONCE, Duration.ZERO);
  }
}
