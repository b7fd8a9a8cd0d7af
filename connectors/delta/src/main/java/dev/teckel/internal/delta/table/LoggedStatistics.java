package dev.teckel.internal.delta.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.teckel.internal.files.read.dataset.PlainBounds;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.ColumnBounds;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Optional;

/** What the log says of a data file's values, as far as that holds whoever wrote it. */
public record LoggedStatistics(JsonNode json) {
  public static final LoggedStatistics NONE = new LoggedStatistics(MissingNode.getInstance());

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** Some writers log a decimal as a double. */
  private static final int DIGITS_IN_DOUBLE = 15;

  /** Older dates may be in another calendar. */
  private static final String FIRST_YEAR = "1583";

  public static LoggedStatistics of(Row entry) {
    Row added = entry.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL);
    int field = added.getSchema().indexOf("stats");
    return field < 0 || added.isNullAt(field) ? NONE : of(added.getString(field));
  }

  public static LoggedStatistics of(String json) {
    try {
      return new LoggedStatistics(JSON.readTree(json));
    } catch (JsonProcessingException unusable) {
      return NONE;
    }
  }

  /** The file has at least so many, some of which may have been deleted. */
  public long rows() {
    return json.path("numRecords").asLong(0);
  }

  public ColumnBounds bounds(String column, DataType type) {
    JsonNode nulls = json.path("nullCount").path(column);
    // Writers count the NULLs of a list or a map in different ways.
    if (!nulls.isIntegralNumber() || !(type instanceof SimpleType || type instanceof DecimalType)) {
      return ColumnBounds.UNKNOWN;
    }
    boolean tight = json.path("tightBounds").asBoolean(true);
    return new ColumnBounds(
        bound("minValues", column, type).map(least -> shifted(least, -1)),
        // A long string is cut to its start.
        bound("maxValues", column, type)
            .map(
                most ->
                    most instanceof String start
                        ? start + Character.toString(Character.MAX_CODE_POINT).repeat(2)
                        : shifted(most, 1)),
        nulls.asLong() != 0,
        !tight || nulls.asLong() != json.path("numRecords").asLong(-1));
  }

  /** Writers differ on NaN, so floats and doubles have none. */
  private Optional<Object> bound(String side, String column, DataType type) {
    JsonNode value = json.path(side).path(column);
    boolean sure =
        value.isValueNode()
            && !value.isNull()
            && !type.isFloating()
            && !(type instanceof DecimalType decimal && decimal.precision() > DIGITS_IN_DOUBLE)
            && !(type.isDateOrTimestamp() && value.asText().compareTo(FIRST_YEAR) < 0);
    return sure ? PlainBounds.value(value.asText(), type) : Optional.empty();
  }

  /** The log has only the milliseconds of a time. */
  private static Object shifted(Object bound, int millis) {
    return bound instanceof Instant || bound instanceof LocalDateTime
        ? ((Temporal) bound).plus(millis, ChronoUnit.MILLIS)
        : bound;
  }
}
