package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.quality.Check;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** The rows that an assertion with {@code onFailure: drop} passes on. */
public final class Assertions {
  private Assertions() {}

  /** One filter for all the rules, so that each of them sees the whole source. */
  public static <F> F survivors(Assertion assertion, NamedFrame<F> source) {
    StructType schema = source.schema();
    List<RowTest> tests = new ArrayList<>();
    for (Check check : CheckSet.of(assertion).checks()) {
      tests.add(new RowTests(check, name -> source.column(name, schema)).of(check.rule()));
    }
    return source.where(passesAll(tests, new ExprBuilder(assertion.origin().span()))).frame();
  }

  /** True or false, never NULL: a row that a test ignores passes it. */
  static Expr passesAll(List<RowTest> tests, ExprBuilder make) {
    return make.all(
        tests.stream().map(test -> make.call("coalesce", test.valid(), make.bool(true))).toList());
  }
}
