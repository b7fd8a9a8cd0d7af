package dev.teckel.internal.agreement.generate;

/**
 * One transformation with those that prepare its sources, a line each. It reads the asset {@code
 * @in} and makes {@code @out}; the names of its other assets start with {@code @out}.
 *
 * @param needs the order without which it has no one answer
 * @param keeps the most that is left of its source's order
 * @param gives the order that it has whatever its source's
 */
record Step(Term term, Order needs, Order keeps, Order gives) {
  static Step rowWise(Term term) {
    return new Step(term, Order.NONE, Order.KEYED, Order.NONE);
  }

  static Step unordered(Term term) {
    return rowWise(term).keeping(Order.NONE);
  }

  Step needing(Order order) {
    return new Step(term, order, keeps, gives);
  }

  Step keeping(Order order) {
    return new Step(term, needs, order, gives);
  }

  Step giving(Order order) {
    return new Step(term, needs, keeps, order);
  }

  Step with(Term changed) {
    return new Step(changed, needs, keeps, gives);
  }

  Order after(Order before) {
    Order kept = before.covers(keeps) ? keeps : before;
    return kept.covers(gives) ? kept : gives;
  }
}
