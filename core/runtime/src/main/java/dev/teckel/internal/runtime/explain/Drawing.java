package dev.teckel.internal.runtime.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Labelled nodes and arrows, in the languages of two tools that lay them out. */
public final class Drawing {
  /** The kinds of node, with their brackets in Mermaid and their attributes in Graphviz. */
  enum Shape {
    DATA("[(", ")]", "cylinder"),
    STEP("[", "]", "box"),
    CONSUMER("{{", "}}", "hexagon");

    private final String open;
    private final String close;
    private final String graphviz;

    Shape(String open, String close, String graphviz) {
      this.open = open;
      this.close = close;
      this.graphviz = graphviz;
    }
  }

  private record Node(Shape shape, String title, String detail) {}

  private record Arrow(int from, int to) {}

  // Nodes are numbered, since an asset may be called `end` or `graph`, which both languages
  // reserve.
  private final List<Node> nodes = new ArrayList<>();
  private final List<Arrow> arrows = new ArrayList<>();

  Drawing() {}

  /** Adds a node, and gives its number. */
  int add(Shape shape, String title, String detail) {
    nodes.add(new Node(shape, title, detail));
    return nodes.size() - 1;
  }

  void connect(int from, int to) {
    arrows.add(new Arrow(from, to));
  }

  public String mermaid() {
    return "flowchart LR\n"
        + lines(
            node ->
                node.shape().open
                    + "\""
                    + entities(node.title())
                    + "<br/>"
                    + entities(node.detail())
                    + "\""
                    + node.shape().close,
            "-->");
  }

  public String dot() {
    return "digraph pipeline {\n  rankdir=LR\n"
        + lines(
            node ->
                " [shape="
                    + node.shape().graphviz
                    + ", label=\""
                    + escaped(node.title())
                    + "\\n"
                    + escaped(node.detail())
                    + "\"]",
            "->")
        + "}\n";
  }

  private String lines(Function<Node, String> definition, String arrowSymbol) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < nodes.size(); i++) {
      text.append("  n").append(i).append(definition.apply(nodes.get(i))).append('\n');
    }
    arrows.forEach(
        arrow -> text.append("  n" + arrow.from() + " " + arrowSymbol + " n" + arrow.to() + "\n"));
    return text.toString();
  }

  private static String entities(String label) {
    return Pattern.compile("[#\"<>&`*]")
        .matcher(label)
        .replaceAll(match -> "#" + (int) match.group().charAt(0) + ";");
  }

  private static String escaped(String label) {
    return label.replace("\\", "\\\\").replace("\"", "\\\"");
  }
}
