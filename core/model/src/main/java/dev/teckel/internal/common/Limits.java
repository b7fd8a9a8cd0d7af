package dev.teckel.internal.common;

/** The documented limits. Passing one is {@code E-X-LIMIT}. */
public final class Limits {
  public static final int DOCUMENT_BYTES = 16 << 20;
  public static final int SUBSTITUTED_BYTES = 64 << 20;
  public static final int YAML_NESTING = 100;

  /** Nodes of a document once every alias is expanded. */
  public static final int YAML_NODES = 2_000_000;

  /** Errors that are listed for one document. */
  public static final int DOCUMENT_ERRORS = 500;

  public static final int EXPRESSION_DEPTH = 200;

  /** Values and operators that functions may add to one expression or query. */
  public static final int EXPANDED_EXPRESSION = 20_000;

  /** What functions may add to a pipeline in all, and so may templates. */
  public static final int EXPANDED_NODES = 500_000;

  /** Levels of functions that call functions, of templates, and of included files. */
  public static final int REUSE_NESTING = 50;

  public static final int ASSETS = 20_000;
  public static final int DAG_DEPTH = 10_000;
  public static final int COLUMNS = 10_000;
  public static final int GROUPING_SETS = 4096;

  /** The most that {@code MAX RECURSION LEVEL} may allow. */
  public static final int RECURSION_LEVELS = 10_000;

  /** Bytes of one CSV field or JSON value. */
  public static final int FIELD_BYTES = 64 << 20;

  /** Levels of a JSON value, and of a type. */
  public static final int VALUE_NESTING = 100;

  /** What a packed file may unpack to, however small it is. */
  public static final int UNPACKED_BYTES = 256 << 20;

  public static final int XML_ENTITIES = 100_000;
  public static final int XML_ROW_VALUES = 1_000_000;
  public static final int SHEET_ROWS = 1 << 20;

  public static final int ENRICH_CALLS = 100_000;
  public static final int ENRICH_RESPONSE_BYTES = 4 << 20;

  private Limits() {}
}
