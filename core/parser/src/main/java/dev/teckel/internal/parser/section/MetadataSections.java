package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.read.AssetNames;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.read.YamlConstants;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.metadata.ColumnMetadata;
import dev.teckel.model.metadata.Exposure;
import dev.teckel.model.metadata.Maturity;
import dev.teckel.model.metadata.Owner;
import dev.teckel.model.metadata.PipelineMetadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what a document says about itself, its assets and their consumers (§18 and §19). */
public final class MetadataSections {
  public static final PipelineMetadata NO_PIPELINE =
      new PipelineMetadata(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          List.of(),
          Optional.empty());

  private MetadataSections() {}

  static PipelineMetadata pipeline(Fields fields) {
    return new PipelineMetadata(
        fields.text("name"),
        fields.text("namespace"),
        fields.text("version"),
        fields.text("description"),
        owner(fields),
        tags(fields),
        meta(fields),
        fields.text("schedule"),
        freshness(fields),
        fields.list(
            "links",
            entry ->
                entry.object(
                    link ->
                        new PipelineMetadata.Link(
                            link.required("label").text(), link.required("url").text()))),
        fields.list(
            "contacts",
            entry ->
                entry.object(
                    contact ->
                        new PipelineMetadata.Contact(
                            contact.required("name").text(),
                            contact.text("email"),
                            contact.text("role")))),
        fields.object(
            "catalog",
            catalog ->
                new PipelineMetadata.Catalog(
                    catalog.required("target").text(), catalog.text("namespace"))));
  }

  static AssetMetadata ofInput(Fields fields) {
    AssetMetadata metadata =
        new AssetMetadata(
            fields.text("description"),
            tags(fields),
            List.of(),
            meta(fields),
            owner(fields),
            fields.list("columns", column -> column.object(MetadataSections::column)),
            Optional.empty(),
            Optional.empty());
    fields.describe("columns", "Descriptions and tags. Types are declared by the option schema.");
    return metadata;
  }

  static AssetMetadata ofTransformation(Fields fields) {
    return new AssetMetadata(
        fields.text("description"),
        tags(fields),
        fields
            .optional("removeTags")
            .map(tags -> tags.described("Tags that this asset does not inherit.").list(Value::text))
            .orElse(List.of()),
        meta(fields),
        owner(fields),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  static AssetMetadata ofOutput(Fields fields) {
    return new AssetMetadata(
        fields.text("description"),
        tags(fields),
        List.of(),
        meta(fields),
        owner(fields),
        List.of(),
        freshness(fields),
        maturity(fields));
  }

  static Exposure exposure(Value entry) {
    return Subjects.named(entry, "exposure")
        .object(
            fields -> {
              Value name = fields.required("name");
              return new Exposure(
                  name.span(),
                  name.nonEmptyText(),
                  fields
                      .required("type")
                      .choice(List.of(Exposure.Type.values()), ErrorCode.UNKNOWN_EXPOSURE_TYPE),
                  fields.text("description"),
                  fields.text("url"),
                  maturity(fields),
                  owner(fields),
                  fields
                      .required("depends_on")
                      .nonEmptyList(
                          asset ->
                              asset.reading().assets().mention(asset, AssetNames.Use.EXPOSURE)),
                  tags(fields),
                  meta(fields));
            });
  }

  private static ColumnMetadata column(Fields fields) {
    return new ColumnMetadata(
        fields.required("name").column(),
        fields.text("description"),
        tags(fields),
        fields.list("constraints", Value::text),
        meta(fields),
        fields.text("glossaryTerm"));
  }

  private static Optional<Owner> owner(Fields fields) {
    return fields.object(
        "owner",
        owner ->
            new Owner(
                owner.required("name").text(),
                owner.required("email").text(),
                owner.choice("type", Owner.Type.TECHNICAL, ErrorCode.INVALID_OWNER_TYPE)));
  }

  private static List<String> tags(Fields fields) {
    return fields.list("tags", Value::text);
  }

  private static Map<String, @Nullable Object> meta(Fields fields) {
    Optional<Value> meta = fields.optional("meta");
    return meta.isPresent() ? meta.get().<@Nullable Object>map(YamlConstants::any) : Map.of();
  }

  private static Optional<String> freshness(Fields fields) {
    fields.optional("freshness").ifPresent(IsoDuration::read);
    return fields.text("freshness");
  }

  private static Optional<Maturity> maturity(Fields fields) {
    return fields
        .optional("maturity")
        .map(value -> value.choice(List.of(Maturity.values()), ErrorCode.INVALID_MATURITY));
  }
}
