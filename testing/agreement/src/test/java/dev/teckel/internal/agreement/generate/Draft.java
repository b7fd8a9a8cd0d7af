package dev.teckel.internal.agreement.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A pipeline in the making, and what is known about its last asset. */
final class Draft {
  private final Dice dice;
  private final List<Table> tables;
  private final List<Step> steps = new ArrayList<>();
  private List<Column> columns;
  private Order order = Order.KEYED;
  private int numbered;

  Draft(Dice dice, List<Table> tables, int firstNumber) {
    this.dice = dice;
    this.tables = tables;
    columns = tables.get(0).columns();
    numbered = firstNumber;
  }

  Dice dice() {
    return dice;
  }

  List<Table> tables() {
    return tables;
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  /** Those that later steps may use, which {@code id} is not one of. */
  List<Column> columns() {
    return columns;
  }

  Order order() {
    return order;
  }

  Expressions expressions() {
    return new Expressions(dice, columns);
  }

  Column fresh(String kind) {
    return Column.of(kind, numbered++);
  }

  /** What an expression that may name {@code id} needs of this asset. */
  static Order needs(Term term) {
    return term.mentions(Column.ID.name()) ? Order.KEYED : Order.NONE;
  }

  /** The names of some columns, after {@code id} where that is still a key. */
  List<Term> passed(List<Column> kept) {
    return (order == Order.KEYED
            ? Stream.concat(Stream.of(Column.ID), kept.stream())
            : kept.stream())
        .map(column -> Term.of(column.name()))
        .toList();
  }

  /** Some columns that can be sorted and grouped, after a step that adds one if there is none. */
  List<Column> keys(int most) {
    List<Column> sortable = columns.stream().filter(Column::isSortable).toList();
    return sortable.isEmpty() ? List.of(column("small")) : dice.some(sortable, most);
  }

  /** A column of a kind, after a step that adds one if there is none. */
  Column column(String kind) {
    List<Column> fitting = columns.stream().filter(column -> column.is(kind)).toList();
    if (!fitting.isEmpty()) {
      return dice.pick(fitting);
    }
    Column added = fresh(kind);
    append(
        Step.rowWise(
            Term.of(
                "{name: @out, addColumns: {from: @in, columns: [{name: %s, expression: {0}}]}}"
                    .formatted(added.name()),
                expressions().of(kind, 1).quoted())),
        List.of(added));
    return added;
  }

  /** Adds a step that leaves the columns as they are. */
  void add(Step step) {
    add(step, columns);
  }

  /** Adds a step whose result has these columns. */
  void add(Step step, List<Column> result) {
    steps.add(step);
    order = step.after(order);
    columns = List.copyOf(result);
  }

  /** Adds a step that appends these columns. */
  void append(Step step, List<Column> added) {
    add(step, both(columns, added));
  }

  static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
