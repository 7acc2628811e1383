package hankelite.internal.symbols.report;

import static java.util.Objects.requireNonNull;

import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.symbols.model.Drawing;
import hankelite.internal.symbols.model.Drawing.Edge;
import hankelite.internal.symbols.model.Drawing.Move;
import hankelite.internal.symbols.model.Drawing.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;

/** An automaton as SVG. */
public final class AutomatonSection {
  private static final double STATE_HEIGHT = 34;
  private static final double LEAST_STATE_WIDTH = 44;

  /** The room that an arrow's head takes along a state's side. */
  private static final double ARROW = 13;

  private static final double CHARACTER_WIDTH = 7.2;
  private static final double LINE_HEIGHT = 16;
  private static final int MAX_LABEL = 22;

  /** A drawing shrinks to this share of its size to fit a screen, and past that scrolls. */
  private static final double LEAST_SCALE = 0.7;

  private final Drawing drawing;
  private final GraphLayout layout = new GraphLayout();
  private final Map<Integer, ElkNode> nodes = new HashMap<>();

  /** The markup of each part, which can be written only once the parts have places. */
  private final List<Supplier<Html>> parts = new ArrayList<>();

  private AutomatonSection(Drawing drawing) {
    this.drawing = drawing;
  }

  public static Html of(Drawing drawing) {
    if (drawing.states().isEmpty()) {
      return Html.section("automaton", "The automaton", Html.note(drawing.caption()));
    }
    List<List<Object>> moves =
        drawing.edges().stream()
            .flatMap(edge -> edge.moves().stream())
            .map(m -> List.<Object>of(m.from(), m.to(), Evaluation.show(m.weight()), m.symbol()))
            .toList();
    boolean signed =
        drawing.edges().stream()
            .flatMap(edge -> edge.moves().stream())
            .anyMatch(move -> move.weight() < 0);
    boolean marked = drawing.states().stream().anyMatch(s -> s.hiddenIn() + s.hiddenOut() > 0);
    return Html.section(
        "automaton",
        "The automaton",
        Html.note(
            drawing.caption()
                + " Sequences start in shaded states and stop in double ones. A move shows its"
                + " symbol and weight, and +2 stands for two more between the same states. Busier"
                + " ones are thicker."
                + (signed
                    ? " Dashed ones are negative: these states are coordinates that add up to a"
                        + " prediction, not stages of a process."
                    : "")
                + (marked
                    ? " A dotted arrow stands for moves that are left out, with their share of"
                        + " the state's arrivals or departures."
                    : "")),
        Html.of(
            "<div class=\"drawing\" tabindex=\"0\">%s</div>", new AutomatonSection(drawing).svg()),
        Html.folded(
            "List the moves",
            Html.table(List.of("From", "To", "Weight", "Symbol"), moves, moves.size())));
  }

  private Html svg() {
    drawing.states().forEach(this::addState);
    drawing.edges().forEach(this::addMove);
    drawing.states().forEach(this::addLeftOut);
    layout.arrange();
    double width = layout.graph.getWidth();
    return Html.of(
        "<svg role=\"img\" aria-label=\"The automaton\" viewBox=\"0 0 %.0f %.0f\""
            + " style=\"min-width:%.0fpx;max-width:%.0fpx\"><marker id=\"arrow\""
            + " markerUnits=\"userSpaceOnUse\" markerWidth=\"10\" markerHeight=\"10\" refX=\"3\""
            + " refY=\"5\" orient=\"auto\"><path d=\"M0 0L10 5L0 10z\"/></marker>%s</svg>",
        width,
        layout.graph.getHeight(),
        LEAST_SCALE * width,
        width,
        Html.join(parts.stream().map(Supplier::get)));
  }

  private void addState(State state) {
    long arrows =
        drawing.edges().stream()
            .filter(edge -> edge.from() == state.number() || edge.to() == state.number())
            .count();
    double width = Math.max(LEAST_STATE_WIDTH, ARROW * (arrows + 1));
    ElkNode node = layout.node(width, STATE_HEIGHT);
    nodes.put(state.number(), node);
    parts.add(
        () ->
            Html.of(
                "<g class=\"state %s\" data-state=\"%d\"><title>start %.3g, stop"
                    + " %.3g</title>%s%s%s</g>",
                state.starts() ? "starts" : "",
                state.number(),
                state.initial(),
                state.stop(),
                box(node, 0),
                state.stops() ? box(node, 4) : Html.EMPTY,
                Html.of("<text %s>%d</text>", center(node), state.number())));
  }

  private void addMove(Edge edge) {
    Move main = edge.moves().get(0);
    String label =
        Html.clip(main.symbol(), MAX_LABEL)
            + String.format(Locale.ROOT, " : %.2g", main.weight())
            + (edge.moves().size() > 1 ? " +" + (edge.moves().size() - 1) : "");
    double busiest = drawing.edges().stream().mapToDouble(AutomatonSection::flow).max().orElse(0);
    double strength = busiest > 0 ? Math.sqrt(flow(edge) / busiest) : 0;
    ElkEdge route = layout.edge(node(edge.from()), node(edge.to()), 1 + (int) (9 * strength));
    layout.label(route, label, width(label), LINE_HEIGHT);
    parts.add(
        () ->
            Html.of(
                "<g class=\"move %s\" data-from=\"%d\" data-to=\"%d\"><title>%s</title>%s%s</g>",
                main.weight() < 0 ? "negative" : "",
                edge.from(),
                edge.to(),
                edge.moves().stream()
                    .map(move -> move.symbol() + " : " + Evaluation.show(move.weight()))
                    .collect(Collectors.joining("; ")),
                arrow(route, 0.8 + 3.7 * strength),
                text(route.getLabels().get(0), label)));
  }

  private void addLeftOut(State state) {
    if (state.hiddenIn() > 0) {
      addStub(state, Drawing.percent(state.hiddenIn()), true);
    }
    if (state.hiddenOut() > 0) {
      addStub(state, Drawing.percent(state.hiddenOut()), false);
    }
  }

  private void addStub(State state, String share, boolean arrives) {
    ElkNode end = layout.node(width(share), LINE_HEIGHT);
    ElkNode own = node(state.number());
    ElkEdge route = arrives ? layout.edge(end, own, 1) : layout.edge(own, end, 1);
    parts.add(
        () ->
            Html.of(
                "<g class=\"move omitted\" data-%s=\"%d\"><title>moves that are left"
                    + " out</title>%s%s</g>",
                arrives ? "to" : "from", state.number(), arrow(route, 1.2), text(end, share)));
  }

  private ElkNode node(int state) {
    return requireNonNull(nodes.get(state));
  }

  private static double flow(Edge edge) {
    return edge.moves().stream().mapToDouble(Move::flow).sum();
  }

  /** East Asian characters and emoji take two places in a font of fixed width. */
  private static double width(String text) {
    return CHARACTER_WIDTH * (1 + text.codePoints().map(c -> c >= 0x2E80 ? 2 : 1).sum());
  }

  private static Html arrow(ElkEdge route, double thickness) {
    return Html.of(
        "<path d=\"%s\" stroke-width=\"%.1f\" marker-end=\"url(#arrow)\"/>",
        Html.whole(GraphLayout.path(route, 7)), thickness);
  }

  /** Writes text in its room, to which the browser fits it whatever the font. */
  private static Html text(ElkShape room, String text) {
    return Html.of(
        "%s<text %s textLength=\"%.1f\" lengthAdjust=\"spacingAndGlyphs\">%s</text>",
        box(room, 0), center(room), room.getWidth() - CHARACTER_WIDTH, text);
  }

  private static Html box(ElkShape shape, double inset) {
    return Html.of(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.0f\"/>",
        shape.getX() + inset,
        shape.getY() + inset,
        shape.getWidth() - 2 * inset,
        shape.getHeight() - 2 * inset,
        8 - inset);
  }

  private static Html center(ElkShape shape) {
    return Html.of(
        "x=\"%.1f\" y=\"%.1f\"",
        shape.getX() + shape.getWidth() / 2, shape.getY() + shape.getHeight() / 2);
  }
}
