package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.expr.Frame.Bound;
import dev.teckel.model.expr.Frame.Edge;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What follows {@code OVER} (§9.10). */
final class WindowGrammar {
  private static final Set<String> CLAUSES =
      Set.of("partition", "order", "rows", "range", "groups");

  private final Tokens tokens;
  private final Grammar grammar;

  WindowGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  WindowSpec window() {
    boolean inQuery = grammar.queries().isOpen();
    if (inQuery && tokens.peek().isName()) {
      return grammar.queries().namedWindow();
    }
    tokens.expect("(");
    WindowSpec base =
        inQuery && tokens.peek().isName() && !CLAUSES.contains(tokens.peek().key())
            ? grammar.queries().namedWindow()
            : new WindowSpec(List.of(), List.of(), Optional.empty());
    List<Expr> partitionBy =
        base.partitionBy().isEmpty() && tokens.accept("PARTITION", "BY")
            ? tokens.list(grammar::expression)
            : base.partitionBy();
    List<SortItem> orderBy =
        base.orderBy().isEmpty() && tokens.accept("ORDER", "BY") ? sortItems() : base.orderBy();
    Optional<Frame> frame =
        base.frame().isEmpty() && (tokens.at("ROWS") || tokens.at("RANGE"))
            ? Optional.of(frame(orderBy.size()))
            : base.frame();
    tokens.expect(")");
    return new WindowSpec(partitionBy, orderBy, frame);
  }

  List<SortItem> sortItems() {
    return tokens.list(this::sortItem);
  }

  private SortItem sortItem() {
    return directed(grammar.expression());
  }

  /** A value with the direction that comes next. */
  SortItem directed(Expr value) {
    boolean descending = !tokens.accept("ASC") && tokens.accept("DESC");
    boolean nullsFirst = !tokens.accept("NULLS", "LAST") && tokens.accept("NULLS", "FIRST");
    return new SortItem(value, descending, nullsFirst);
  }

  private Frame frame(int sortKeys) {
    Token keyword = tokens.next();
    boolean between = tokens.accept("BETWEEN");
    Bound start = bound();
    Bound end = new Bound(Edge.CURRENT_ROW, Optional.empty());
    if (between) {
      tokens.expect("AND");
      end = bound();
    } else {
      tokens.extension("a frame without `BETWEEN`", keyword.start());
    }
    Frame frame = new Frame(keyword.is("ROWS") ? Frame.Unit.ROWS : Frame.Unit.RANGE, start, end);
    Optional<String> flaw = EmptyFrames.flaw(frame, sortKeys);
    if (flaw.isPresent()) {
      throw tokens.error(
          ErrorCode.SYNTAX,
          "has a window frame that " + flaw.get(),
          tokens.spanFrom(keyword.start()));
    }
    return frame;
  }

  Bound bound() {
    if (tokens.accept("CURRENT", "ROW")) {
      return new Bound(Edge.CURRENT_ROW, Optional.empty());
    }
    Optional<Expr> offset =
        tokens.accept("UNBOUNDED") ? Optional.empty() : Optional.of(grammar.expression());
    if (tokens.accept("PRECEDING")) {
      return new Bound(offset.isPresent() ? Edge.PRECEDING : Edge.UNBOUNDED_PRECEDING, offset);
    }
    if (tokens.accept("FOLLOWING")) {
      return new Bound(offset.isPresent() ? Edge.FOLLOWING : Edge.UNBOUNDED_FOLLOWING, offset);
    }
    throw tokens.expected("`PRECEDING` or `FOLLOWING`");
  }
}
