package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;

/** Parses type names (§10.1). Every method throws a {@link TeckelException} at the first error. */
public final class TypeParser {
  private TypeParser() {}

  /** Parses a type such as {@code array<decimal(10,2)>}. */
  public static DataType type(String text, Origin origin) {
    return type(PlacedText.at(text, origin.span()), Subject.ofAsset(origin.asset()));
  }

  /** Parses a type in a document. */
  public static DataType type(PlacedText source, Subject subject) {
    Tokens tokens = new Tokens(source, subject, Syntax.DEFAULT, ErrorCode.FIELD, "a type");
    DataType type = new TypeGrammar(tokens).type();
    tokens.expectEnd("the end");
    return type;
  }

  /** Parses columns, as {@code id long, day date}, {@code id: long} or {@code struct<id: long>}. */
  public static StructType schema(String ddl, Origin origin) {
    return schema(PlacedText.at(ddl, origin.span()), Subject.ofAsset(origin.asset()));
  }

  /** Parses columns in a document. */
  public static StructType schema(PlacedText source, Subject subject) {
    Tokens tokens = new Tokens(source, subject, Syntax.DEFAULT, ErrorCode.FIELD, "a schema");
    boolean wrapped = tokens.accept("struct", "<");
    StructType schema = new TypeGrammar(tokens).fields();
    if (wrapped) {
      tokens.expect(">");
    }
    tokens.expectEnd("`,` or the end");
    return schema;
  }
}
