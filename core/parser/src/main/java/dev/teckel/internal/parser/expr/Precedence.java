package dev.teckel.internal.parser.expr;

import dev.teckel.model.expr.Expr;

/** How tightly operators bind, loosest first (§9.2). */
enum Precedence {
  NONE,
  OR,
  AND,
  NOT,
  COMPARISON,
  SUM,
  PRODUCT,
  PREFIX,
  POSTFIX;

  static Precedence of(Expr.Binary.Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT, CONCAT -> SUM;
      case MULTIPLY, DIVIDE, MODULO -> PRODUCT;
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, NULL_SAFE_EQUAL ->
          COMPARISON;
    };
  }

  boolean isTighterThan(Precedence other) {
    return compareTo(other) > 0;
  }
}
