package dev.teckel.internal.plan.function;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.function.extension.BitFunctions;
import dev.teckel.internal.plan.function.extension.CollectionFunctions;
import dev.teckel.internal.plan.function.extension.EncodingFunctions;
import dev.teckel.internal.plan.function.extension.EpochFunctions;
import dev.teckel.internal.plan.function.extension.FormatFunctions;
import dev.teckel.internal.plan.function.extension.GuardFunctions;
import dev.teckel.internal.plan.function.extension.MathFunctions;
import dev.teckel.internal.plan.function.extension.SearchFunctions;
import dev.teckel.internal.plan.function.extension.SummaryFunctions;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every function of the language. */
public final class Catalogue {
  /** The functions of §9.13 and the literals of §10.3. The others are extensions. */
  private static final Set<String> SPECIFIED =
      Set.of(
"""
count sum avg min max concat upper lower trim ltrim rtrim length substring replace abs round \
floor ceil power sqrt mod current_date current_timestamp year month day hour minute second \
date_add date_diff to_date to_timestamp row_number rank dense_rank lag lead first_value \
last_value ntile coalesce nullif ifnull size array_contains element_at explode explode_outer \
posexplode flatten array_distinct array_sort array_union array_intersect array_except \
array_join array_position array_remove array_repeat arrays_zip array_compact map_keys \
map_values map_concat map_from_arrays map_from_entries map_entries transform filter aggregate \
exists forall transform_keys transform_values map_filter zip_with struct named_struct \
with_field drop_fields from_json to_json get_json_object json_tuple schema_of_json parse_json \
make_interval make_ym_interval make_dt_interval extract date_trunc months_between add_months \
last_day next_day current_timestamp_ntz to_timestamp_ntz current_time make_time stddev \
stddev_samp stddev_pop variance var_samp var_pop corr covar_samp covar_pop skewness kurtosis \
percentile percentile_approx grouping grouping_id variant_get try_variant_get is_variant_null \
schema_of_variant array map\
"""
              .split(" ", -1));

  /** Functions that the reference lists together. */
  public enum Family {
    AGGREGATE("Aggregates"),
    CONDITIONAL("Conditions and NULLs"),
    NUMBER("Numbers"),
    TEXT("Strings"),
    TEMPORAL("Dates and times"),
    WINDOW("Windows"),
    PATTERN("Patterns and encodings"),
    CALENDAR("Calendar arithmetic and intervals"),
    STATISTICS("Statistics"),
    ARRAY("Arrays"),
    MAP("Maps and structs"),
    LAMBDA("Higher-order functions and generators"),
    JSON("JSON and variants"),
    MATHEMATICS("Trigonometry and further mathematics"),
    BITS("Bits"),
    GUARD("Tests, failures and attempts"),
    SEARCH("Searching and editing strings"),
    FORMAT("Formats"),
    ENCODING("Hashes, binaries and URLs"),
    EPOCH("Epochs, zones and units of time"),
    COLLECTION("Further arrays, maps and JSON"),
    SUMMARY("Further aggregates"),
    SYNTAX("Behind the syntax");

    private final String title;

    Family(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    public List<Definition> definitions() {
      return switch (this) {
        case AGGREGATE -> AggregateFunctions.ALL;
        case CONDITIONAL -> ConditionalFunctions.ALL;
        case NUMBER -> NumberFunctions.ALL;
        case TEXT -> StringFunctions.ALL;
        case TEMPORAL -> DateFunctions.ALL;
        case WINDOW -> WindowFunctions.ALL;
        case PATTERN -> PatternFunctions.ALL;
        case CALENDAR -> CalendarFunctions.ALL;
        case STATISTICS -> StatisticalFunctions.ALL;
        case ARRAY -> ArrayFunctions.ALL;
        case MAP -> MapFunctions.ALL;
        case LAMBDA -> LambdaFunctions.ALL;
        case JSON -> JsonFunctions.ALL;
        case MATHEMATICS -> MathFunctions.ALL;
        case BITS -> BitFunctions.ALL;
        case GUARD -> GuardFunctions.ALL;
        case SEARCH -> SearchFunctions.ALL;
        case FORMAT -> FormatFunctions.ALL;
        case ENCODING -> EncodingFunctions.ALL;
        case EPOCH -> EpochFunctions.ALL;
        case COLLECTION -> CollectionFunctions.ALL;
        case SUMMARY -> SummaryFunctions.ALL;
        case SYNTAX -> SyntaxFunctions.ALL;
      };
    }
  }

  /** Our functions, by what other dialects call them. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "getdate", "current_timestamp",
          "sysdate", "current_timestamp",
          "today", "current_date",
          "strftime", "date_format",
          "strptime", "to_timestamp");

  private static final Set<String> COUNTS = Set.of("count", "count_if", "approx_count_distinct");

  private static final Set<String> DRAWS = Set.of("rand", "random", "randn", "uuid");

  private Catalogue() {}

  /** Every name, aliases included. */
  public static List<String> names() {
    return Stream.of(Family.values())
        .flatMap(family -> family.definitions().stream())
        .flatMap(definition -> definition.names().stream())
        .toList();
  }

  public static boolean isExtension(String name) {
    return !SPECIFIED.contains(name);
  }

  /** Whether an expression is an aggregate that gives 0 for no rows, and not NULL. */
  public static boolean isCount(Expr node) {
    return node instanceof Expr.Call call && COUNTS.contains(call.name());
  }

  /** Whether an expression is a call that gives another value each time. */
  public static boolean isDraw(Expr node) {
    return node instanceof Expr.Call call && DRAWS.contains(call.name());
  }

  /** What is wrong with a call, as far as that can be told without the data. */
  public static Optional<Diagnostic> check(Expr.Call call, Origin origin) {
    try {
      find(call, origin).arrange(call, origin.at(call.span()));
      return Optional.empty();
    } catch (TeckelException wrong) {
      return Optional.of(wrong.diagnostics().get(0));
    }
  }

  /**
   * The function that a call names. The common families come first, so that a short run loads few.
   */
  public static Definition find(Expr.Call call, Origin origin) {
    for (Family family : Family.values()) {
      for (Definition definition : family.definitions()) {
        if (definition.names().contains(call.name())) {
          return definition;
        }
      }
    }
    if (AbsentFunctions.includes(call.name())) {
      throw Problems.invalid(
          origin.at(call.span()),
          ErrorCode.FUNCTION,
          "calls `" + call.name() + "`, a function of Spark that Teckel does not have",
          "write it in the functions of docs/functions.md, or use a `sql` step with `dialect: native`");
    }
    Diagnostic unknown =
        Fact.UNKNOWN_NAME.add(
            Problems.about(
                origin.at(call.span()),
                ErrorCode.FUNCTION,
                "calls `" + call.name() + "`, which is not a function"),
            call.name());
    String ours = OTHER_NAMES.get(call.name());
    throw TeckelException.invalid(
        ours == null
            ? Names.suggest(unknown, call.name(), names())
            : unknown.withHelp("did you mean `" + ours + "`?"));
  }
}
