package dev.teckel.internal.plan.scalar;

/**
 * The primitive operations, which are all that an engine has to supply. None raises: each gives
 * NULL for a NULL argument unless it says otherwise, and where it has no answer. Positions count
 * from 1, and counts are {@code long}.
 */
public enum Op {
  /** Three-valued, of any number of operands. */
  AND,
  /** Three-valued, of any number of operands. */
  OR,
  NOT,
  /** Never NULL. */
  IS_NULL,
  /** The first value that is not NULL; later ones are not evaluated. */
  COALESCE,
  /**
   * Like the other comparisons, of operands of one type. NaN equals itself and is above every
   * number.
   */
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  /** Equality under which NULL equals NULL. */
  SAME,
  /** A value, then constants. */
  IN,
  /** Skips NULLs. */
  GREATEST,
  /** Skips NULLs. */
  LEAST,

  /** The same bits under another type, as between an interval and its count. */
  RETYPE,
  /** A cast between numbers that cannot fail, or from a boolean to a number. */
  WIDEN,
  /** A cast between numbers, rounding half away from zero; NULL if out of range. */
  NARROW,
  /**
   * A number, date, timestamp without zone or boolean from its plain text, which was checked
   * before.
   */
  PARSE,
  /** A finite number, a boolean or a date as plain text. */
  FORMAT,

  /**
   * Like {@link #SUBTRACT} and {@link #MULTIPLY}, NULL on overflow. Decimal operands may differ in
   * type.
   */
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Of doubles; the divisor is not zero. */
  DIVIDE,
  /** Of whole numbers, towards zero. */
  QUOTIENT,
  /** With the sign of the dividend; the divisor is not zero. */
  REMAINDER,
  NEGATE,
  ABS,
  BITWISE_NOT,
  FLOOR,
  CEIL,
  TRUNCATE,
  /** A whole number or decimal, to a constant scale, half away from zero. */
  ROUND,
  POWER,
  SQRT,
  EXP,
  LN,
  LOG10,
  LOG2,
  /** Like those down to {@link #CBRT}, of doubles for which it is defined, or NaN. */
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  ATAN2,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  CBRT,
  IS_NAN,
  /**
   * A number in [0, 1) that depends on nothing but the arguments, which may be NULL. Of longs, the
   * embedded engines all make it from DuckDB's hash.
   */
  DRAW,

  CONCAT,
  /** With Unicode's full case mapping, as is {@link #LOWER}. */
  UPPER,
  LOWER,
  /** A string, and the characters to remove, as for {@link #TRIM_END} and {@link #TRIM}. */
  TRIM_START,
  TRIM_END,
  TRIM,
  /** In code points, or in bytes of a binary. */
  LENGTH,
  /** A string, a position of 1 or more, and a length of 0 or more. */
  SUBSTRING,
  REPLACE,
  TRANSLATE,
  REPEAT,
  REVERSE,
  /** Of the second string in the first; 0 if it is not there. */
  POSITION,
  STARTS_WITH,
  ENDS_WITH,
  CONTAINS,
  /** At each occurrence of a string that is not empty. */
  SPLIT,
  /** With a backslash as the escape. */
  LIKE,
  /**
   * Whether a pattern matches anywhere. Like the other pattern operations, NULL for an invalid
   * pattern.
   */
  REGEX_TEST,
  /** Every match; the replacement holds {@code \1} for a group and {@code \\} for a backslash. */
  REGEX_REPLACE,
  /** One group of the first match, by constant number; empty if there is none. */
  REGEX_EXTRACT,
  /** A struct of the groups of the first match, empty where there is none. */
  REGEX_GROUPS,
  /** Group 1 of every match. */
  REGEX_EXTRACT_ALL,
  REGEX_SPLIT,
  CHARACTER,
  CODE_POINT,
  MD5,
  /** A binary, and a constant number of bits. */
  SHA2,
  BASE64,
  UNBASE64,
  /** Of a binary, or of a long in two's complement. */
  HEX,
  UTF8_ENCODE,
  UTF8_DECODE,
  /** Differs at each evaluation. */
  UUID,

  /** Days from 1970 to a date. */
  TO_DAYS,
  FROM_DAYS,
  /** Microseconds from 1970 to a date or timestamp, or from midnight to a time. */
  TO_MICROS,
  FROM_MICROS,
  /** Of a date, like the next four. */
  YEAR,
  MONTH,
  DAY,
  DAY_OF_YEAR,
  ISO_WEEK,
  MAKE_DATE,
  /** To a date, stopping at the end of a shorter month. */
  ADD_MONTHS,
  /**
   * The microseconds by which a named zone is ahead of UTC at an instant, given in microseconds.
   */
  ZONE_OFFSET,

  /** Of its arguments, which may be NULL. */
  ARRAY,
  /** Of an array or map. */
  SIZE,
  /** At a position of 1 or more. */
  ELEMENT,
  /** From one position of 1 or more to another, inclusive. */
  SLICE,
  /** One level, of arrays that are not NULL. */
  FLATTEN,
  /** The first position of a value, which may be NULL; NULL if it is not there. */
  INDEX_OF,
  /** Ascending, with NULLs last. */
  SORT,
  REVERSE_ARRAY,
  /** Longs from a start to an inclusive end, by a step of 1 or -1. */
  SERIES,
  /** An array, and a lambda of an element and its position, as for {@link #FILTER}. */
  TRANSFORM,
  FILTER,
  /** An array, a lambda of the result so far and an element, and a start that may be NULL. */
  REDUCE,
  /** Strings, none of them NULL, and a separator. */
  JOIN,
  /** From distinct keys and as many values. */
  MAP,
  MAP_KEYS,
  MAP_VALUES,
  MAP_GET,
  /** Of its arguments, which may be NULL. */
  STRUCT,
  /** By constant position, from 0. */
  FIELD,

  /** The compact form of JSON text, which is how a variant is held. */
  JSON_PARSE,
  /** An array of the values of an object under the given keys, NULL where one is missing. */
  JSON_FIELDS,
  JSON_ELEMENTS,
  JSON_KEYS,
  JSON_VALUES,
  /** A JSON string without its quoting, NULL for JSON's null, and any other value as it is. */
  JSON_STRING,
  /** The type of a JSON value in Spark's notation, given the constant word for an object. */
  JSON_SCHEMA,
  /** Any value that holds no interval, without the NULL fields of its structs. */
  TO_JSON,
  /**
   * The constant name of a function that Java computes, and its arguments as strings. It gives a
   * string or an array of them. But for those of the library, which every engine takes, only a
   * rewrite that an engine asks for makes one.
   */
  HOST,
  /**
   * Its first argument. The others are the constant name of an {@link Idiom} and its operands, from
   * which a rule may make a quicker way to the same value.
   */
  IDIOM,
  /**
   * The constant name of a {@link Builtin}, and its arguments. Only an engine's own rules make one.
   */
  BUILTIN
}
