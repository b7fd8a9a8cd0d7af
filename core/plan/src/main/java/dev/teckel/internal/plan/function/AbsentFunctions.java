package dev.teckel.internal.plan.function;

import java.util.List;
import java.util.regex.Pattern;

/** The functions of Spark and PySpark that the catalogue lacks. */
final class AbsentFunctions {
  private static final Pattern FAMILIES =
      Pattern.compile("(bitmap|hll|kll|st|theta|tuple|vector|xpath)_\\w+");

  private static final List<String> NAMES =
      List.of(
          """
          aes_decrypt aes_encrypt approx_top_k approx_top_k_accumulate approx_top_k_combine \
          approx_top_k_estimate bucket collate collation collations collect_union conv \
          count_distinct count_min_sketch counter_diff current_catalog current_database \
          current_path current_schema current_user days decimal from_avro from_base32 \
          from_protobuf from_xml histogram_numeric hmac hours input_file_block_length \
          input_file_block_start input_file_name is_valid_variant jaro_winkler_similarity \
          java_method listagg_distinct localtime luhn_check make_valid_utf8 measure \
          monotonically_increasing_id months percentile_cont percentile_disc product \
          python_worker_logs randstr range reflect regexp_instr schema_of_avro schema_of_csv \
          schema_of_variant_agg schema_of_xml sentences session_user session_window shuffle \
          soundex space spark_partition_id sql_keywords string_agg_distinct sum_distinct time \
          time_diff time_from_micros time_from_millis time_from_seconds time_to_micros \
          time_to_millis time_to_seconds time_trunc timestamp_nanos to_avro to_base32 to_csv \
          to_protobuf to_time to_variant_object to_xml try_aes_decrypt try_reflect try_to_time \
          try_variant_array_append try_variant_insert try_variant_set uniform unix_nanos user \
          variant_array_append variant_delete variant_explode variant_explode_outer \
          variant_insert variant_set variant_strip_nulls version window window_time xpath years\
          """
              .split(" ", -1));

  private AbsentFunctions() {}

  static boolean includes(String name) {
    return NAMES.contains(name) || FAMILIES.matcher(name).matches();
  }
}
