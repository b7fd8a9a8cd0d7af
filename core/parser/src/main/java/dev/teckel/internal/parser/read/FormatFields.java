package dev.teckel.internal.parser.read;

import dev.teckel.internal.parser.lex.Quotes;
import dev.teckel.internal.parser.substitution.Substituted;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.quality.Rejects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the fields that say where data is and in which format (§6.3). */
public final class FormatFields {
  /** The formats of the specification. Whether one can be run is for the backend to say. */
  public static final List<String> STANDARD =
      List.of("csv", "json", "parquet", "delta", "orc", "avro", "jdbc");

  /** The further formats that ship, for inputs and for outputs. */
  public static final List<String> READ = List.of("rest", "excel", "xml", "iceberg");

  public static final List<String> WRITTEN = List.of("excel", "iceberg");

  private static final List<String> FILES = List.of("csv", "json", "parquet");
  private static final Set<String> CSV_OPTIONS =
      Set.of("header", "sep", "encoding", "inferschema", "quote", "escape", "nullvalue");

  private static final Set<String> SQL_OPTIONS =
      Set.of("query", "dbtable", "preparequery", "sessioninitstatement");
  private static final Set<String> CONDITIONS = Set.of("replacewhere", "deletewhen");
  private static final Pattern BACKSLASH_DATABASES =
      Pattern.compile(
          "(?i)jdbc:(?:[\\w-]+:)?(?:mysql|mariadb|singlestore|clickhouse|ch|snowflake|redshift|bigquery|hive2|spark|databricks):");

  private FormatFields() {}

  /** The {@code format}, which must be one of those given. */
  public static String format(Fields fields, List<String> known) {
    return fields.required("format").choice(known, Function.identity(), ErrorCode.UNKNOWN_FORMAT);
  }

  /** The {@code path}, which only a file format cannot do without. */
  public static String path(Fields fields, String format) {
    Value path = fields.required("path");
    return STANDARD.contains(format)
            && !format.equals("jdbc")
            && !fields.required("format").isBroken()
        ? path.nonEmptyText()
        : path.text();
  }

  /** The {@code options}, noting those that another implementation need not know. */
  public static Map<String, String> options(Fields fields, String format) {
    if (FILES.contains(format)) {
      fields.forEachOption(
          (name, value) -> {
            if (!format.equals("csv") || !CSV_OPTIONS.contains(name.toLowerCase(Locale.ROOT))) {
              value.extension("the option `" + name + "`");
            }
            if (name.equalsIgnoreCase("schema")) {
              ExpressionValues.checkSchema(value);
            }
          });
    }
    Map<String, String> options =
        format.equals("jdbc") ? databaseOptions(fields) : fields.options();
    if (STANDARD.contains(format) || format.equals("iceberg")) {
      fields.forEachOption(
          (name, value) -> {
            if (CONDITIONS.contains(name.toLowerCase(Locale.ROOT))) {
              options.put(name, ExpressionValues.expression(value).text());
            }
          });
    }
    return options;
  }

  /** Those that hold SQL keep a variable's value within its quotes, as an {@code sql} step does. */
  private static Map<String, String> databaseOptions(Fields fields) {
    String url =
        fields
            .optional("options")
            .flatMap(options -> options.peekText("url"))
            .or(() -> fields.owner().peekText("path"))
            .orElse("");
    Quotes.Language sql =
        BACKSLASH_DATABASES.matcher(url).lookingAt()
            ? Quotes.Language.BACKSLASH_SQL
            : Quotes.Language.SQL;
    Map<String, String> options = new LinkedHashMap<>();
    fields.forEachOption(
        (name, value) ->
            options.put(
                name,
                SQL_OPTIONS.contains(name.toLowerCase(Locale.ROOT))
                    ? value.code(sql, List.of()).map(Substituted::text).orElse("")
                    : value.written()));
    return options;
  }

  /** The {@code rejects} of an assertion or a suite. */
  public static Optional<Rejects> rejects(Fields owner) {
    return owner
        .extension("rejects")
        .map(
            rejects ->
                rejects
                    .described("A file for the rows that fail.")
                    .object(
                        fields -> {
                          Value path = fields.required("path");
                          return new Rejects(
                              path.span(),
                              path.nonEmptyText(),
                              format(fields, FILES),
                              fields.options());
                        }));
  }

  /** Reports a URL that is not for HTTP, without showing it: URLs often hold tokens. */
  public static void requireHttp(Value value, String url) {
    String lower = url.toLowerCase(Locale.ROOT);
    if (!lower.startsWith("https://") && !lower.startsWith("http://")) {
      value.reject(ErrorCode.FIELD, "needs a `url` that starts with https:// or http://");
    }
  }
}
