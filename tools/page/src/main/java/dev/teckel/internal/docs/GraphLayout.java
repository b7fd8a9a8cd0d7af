package dev.teckel.internal.docs;

import dev.teckel.internal.runtime.json.JsonWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Places a graph from left to right, with the layered algorithm of the Eclipse Layout Kernel. */
final class GraphLayout {
  /** The page writes names in a font of this width, and cuts them at this length. */
  private static final double CHARACTER_WIDTH = 7.9;

  private static final int LONGEST_LABEL = 28;
  private static final int SHORTEST_LABEL = 12;
  private static final double PADDING = 30;
  private static final double HEIGHT = 50;
  private static final double BETWEEN_LAYERS = 34;
  private static final double BETWEEN_NODES = 24;

  /** Beyond this many boxes the quicker methods are used. */
  private static final int MANY = 300;

  private static final String REFERENCE = "reference";

  private final ElkNode graph;
  private final Map<String, ElkNode> boxes = new LinkedHashMap<>();

  GraphLayout() {
    // Registers the options, whose defaults cannot be read before.
    LayoutMetaDataService.getInstance(GraphLayout.class.getClassLoader());
    graph = ElkGraphUtil.createGraph();
  }

  /** Adds a box, with an arrow from each of some earlier ones. */
  void add(String id, String label, List<String> from) {
    ElkNode box = ElkGraphUtil.createNode(graph);
    box.setIdentifier(id);
    box.setDimensions(
        Math.ceil(
            PADDING
                + CHARACTER_WIDTH
                    * Math.max(SHORTEST_LABEL, Math.min(LONGEST_LABEL, label.length()))),
        HEIGHT);
    boxes.put(id, box);
    from.stream()
        .distinct()
        .forEach(source -> ElkGraphUtil.createSimpleEdge(boxes.get(source), box));
  }

  /** Adds an arrow from the asset that a check reads to the one that it checks. */
  void addReference(String from, String to) {
    ElkGraphUtil.createSimpleEdge(boxes.get(from), boxes.get(to)).setIdentifier(REFERENCE);
  }

  JsonWriter json() {
    graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
    graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, BETWEEN_LAYERS);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, BETWEEN_LAYERS / 2);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, BETWEEN_NODES);
    graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, BETWEEN_NODES * 2);
    graph.setProperty(LayeredOptions.MERGE_EDGES, true);
    if (boxes.size() > MANY) {
      graph.setProperty(LayeredOptions.THOROUGHNESS, 1);
    } else {
      graph.setProperty(
          LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
    }
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    return JsonWriter.object()
        .with("width", Math.round(graph.getWidth()))
        .with("height", Math.round(graph.getHeight()))
        .with(
            "boxes",
            boxes.values().stream()
                .map(
                    box ->
                        JsonWriter.object()
                            .with("id", box.getIdentifier())
                            .with("x", Math.round(box.getX()))
                            .with("y", Math.round(box.getY()))
                            .with("width", Math.round(box.getWidth()))
                            .with("height", Math.round(box.getHeight())))
                .toList())
        .with("arrows", graph.getContainedEdges().stream().map(GraphLayout::arrow).toList());
  }

  private static JsonWriter arrow(ElkEdge edge) {
    ElkEdgeSection route = edge.getSections().get(0);
    List<List<Long>> points = new ArrayList<>();
    points.add(point(route.getStartX(), route.getStartY()));
    route.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
    points.add(point(route.getEndX(), route.getEndY()));
    return JsonWriter.object()
        .with("from", edge.getSources().get(0).getIdentifier())
        .with("to", edge.getTargets().get(0).getIdentifier())
        .with("reference", REFERENCE.equals(edge.getIdentifier()))
        .with("points", points);
  }

  private static List<Long> point(double x, double y) {
    return List.of(Math.round(x), Math.round(y));
  }
}
