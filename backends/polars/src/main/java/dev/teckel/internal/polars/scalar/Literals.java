package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Constants, each of exactly its type. */
public final class Literals {
  private Literals() {}

  public static Tree of(Scalar.Constant constant) {
    Object value = constant.value();
    DataType type = constant.type();
    Tree dtype = Dtypes.of(type);
    if (value == null) {
      return nullOf(type);
    }
    if (type == BINARY) {
      return lit(value.toString()).call("str.decode", "hex");
    }
    if (type.isFloating()) {
      return pl("lit", helper("real", Double.toString(((Number) value).doubleValue())), dtype);
    }
    if (type instanceof DecimalType decimal) {
      BigDecimal exact = new BigDecimal(value.toString());
      return lit(exact.setScale(decimal.scale(), RoundingMode.HALF_UP).toPlainString()).cast(dtype);
    }
    if (value instanceof LocalDate date && type == DATE) {
      return pl("lit", date.toEpochDay(), Dtypes.INT32).cast(dtype);
    }
    if (type.isDateOrTimestamp()) {
      Instant instant =
          value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
      return whole(instant.getEpochSecond() * Times.SECOND + instant.getNano() / 1000).cast(dtype);
    }
    return value instanceof Number ? pl("lit", value, dtype) : lit(value);
  }

  public static Tree nullOf(DataType type) {
    return pl("lit", null, Dtypes.of(type));
  }

  public static Tree whole(long value) {
    return pl("lit", value, Dtypes.INT64);
  }

  public static Tree real(double value) {
    return of(new Scalar.Constant(value, DOUBLE));
  }

  static Tree huge(BigInteger value) {
    return lit(value.toString()).cast(Dtypes.INT128);
  }
}
