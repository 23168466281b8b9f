package dev.icebergudf.cli.site;

import com.google.common.base.Joiner;
import dev.icebergudf.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * A function between its callers and its callees, in SVG. Each has a row of its own and joins one
 * trunk, so no lines cross however many there are. It is drawn twice, and the style sheet shows the
 * one that fits the screen:
 *
 * <pre>
 *   caller ─┬─▶ function ─┬─▶ callee        caller ─┐
 *   caller ─┘             └─▶ callee        caller ─┤
 *                                             function
 *                                             └─▶ callee
 * </pre>
 */
final class CallPicture {
  /** With more on one side, the last row only counts the rest. */
  static final int MAX_ROWS = 60;

  private static final int MAX_LABEL_CELLS = 34;

  /** The first code point of the scripts whose characters take two cells of a monospace font. */
  private static final int FIRST_WIDE = 0x2E80;

  /** The function stays this near the top, so that it is in view beside a long column. */
  private static final int MAX_ROWS_ABOVE = 4;

  // These are in pixels. A cell is the width of a character in the style sheet's font.
  private static final int CELL = 8;
  private static final int PADDING = 10;
  private static final int HEIGHT = 26;
  private static final int ROW = 32;
  private static final int GAP = 28;

  /** A box: a function, or the count of those that are left out. */
  private record Node(String label, Optional<FunctionDoc> function) {}

  private final Node center;
  private final List<Node> callers;
  private final List<Node> callees;

  CallPicture(FunctionDoc function, List<FunctionDoc> callers, List<FunctionDoc> callees) {
    this.center = node(function);
    this.callers = nodes(callers);
    this.callees = nodes(callees);
  }

  void addTo(Element parent) {
    drawWide(parent);
    drawNarrow(parent);
  }

  private void drawWide(Element parent) {
    int callerWidth = widthOf(callers);
    int left = callers.isEmpty() ? 0 : callerWidth + 2 * GAP;
    int right = left + widthOf(List.of(center));
    int calleeWidth = widthOf(callees);
    int rows = Math.max(callers.size(), callees.size());
    int middle = ROW / 2 + offsetOfMiddle(rows);
    Element svg =
        svg(parent, "wide", callees.isEmpty() ? right : right + 2 * GAP + calleeWidth, rows * ROW);

    int y = middle - offsetOfMiddle(callers.size());
    for (Node caller : callers) {
      path(svg, "line", "M", callerWidth, y, "h", GAP, "V", middle, "H", left);
      box(svg, caller, 0, y, callerWidth);
      y += ROW;
    }
    if (!callers.isEmpty()) {
      arrowRight(svg, left, middle);
    }
    y = middle - offsetOfMiddle(callees.size());
    for (Node callee : callees) {
      path(svg, "line", "M", right, middle, "h", GAP, "V", y, "h", GAP);
      arrowRight(svg, right + 2 * GAP, y);
      box(svg, callee, right + 2 * GAP, y, calleeWidth);
      y += ROW;
    }
    box(svg, center, left, middle, right - left);
  }

  private void drawNarrow(Element parent) {
    int width =
        widthOf(Stream.of(callers, List.of(center), callees).flatMap(List::stream).toList());
    int middle = ROW / 2 + (callers.isEmpty() ? 0 : callers.size() * ROW + GAP / 2);
    int top = middle - HEIGHT / 2;
    Element svg = svg(parent, "narrow", width + GAP, middle + callees.size() * ROW + ROW / 2);

    int y = ROW / 2;
    for (Node caller : callers) {
      path(svg, "line", "M", width, y, "h", GAP / 2, "V", top);
      box(svg, caller, 0, y, width);
      y += ROW;
    }
    if (!callers.isEmpty()) {
      path(svg, "arrow", "M", width + GAP / 2, top, "l -4 -7 h 8 z");
    }
    y = middle + ROW;
    for (Node callee : callees) {
      path(svg, "line", "M", GAP / 3, middle, "V", y, "H", GAP);
      arrowRight(svg, GAP, y);
      box(svg, callee, GAP, y, width);
      y += ROW;
    }
    box(svg, center, 0, middle, width + GAP);
  }

  /** How far the function lies below the first of some rows. */
  private static int offsetOfMiddle(int rows) {
    return Math.min((rows - 1) * ROW / 2, MAX_ROWS_ABOVE * ROW);
  }

  /** The view has a pixel to spare on each side, for the boxes' outlines. */
  private static Element svg(Element parent, String layout, int width, int height) {
    return Html.add(parent, "svg", layout)
        .attr("viewBox", "-1 0 " + (width + 2) + " " + height)
        .attr("width", String.valueOf(width + 2))
        .attr("role", "group")
        .attr("aria-label", "The callers, and then the callees");
  }

  /** Draws a box from its left edge and the height of its middle. */
  private void box(Element svg, Node node, int x, int y, int width) {
    Optional<FunctionDoc> other = node.function().filter(function -> !node.equals(center));
    Element box =
        other.isPresent()
            ? PageParts.link(svg, other.get().name())
            : Html.add(svg, "g", node.function().isPresent() ? "center" : "more");
    node.function().ifPresent(function -> Html.text(box.appendElement("title"), function.name()));
    other
        .filter(function -> function.labels().deprecated())
        .ifPresent(function -> box.addClass("deprecated"));
    box.appendElement("rect")
        .attr("x", String.valueOf(x))
        .attr("y", String.valueOf(y - HEIGHT / 2))
        .attr("width", String.valueOf(width))
        .attr("height", String.valueOf(HEIGHT))
        .attr("rx", "6");
    box.appendElement("text")
        .attr("x", String.valueOf(x + PADDING))
        .attr("y", String.valueOf(y))
        .appendText(node.label());
  }

  private static void arrowRight(Element svg, int x, int y) {
    path(svg, "arrow", "M", x, y, "l -7 -4 v 8 z");
  }

  private static void path(Element svg, String cssClass, Object... steps) {
    Html.add(svg, "path", cssClass).attr("d", Joiner.on(' ').join(steps));
  }

  private static List<Node> nodes(List<FunctionDoc> functions) {
    int shown = functions.size() > MAX_ROWS ? MAX_ROWS - 1 : functions.size();
    List<Node> nodes = new ArrayList<>();
    functions.subList(0, shown).forEach(function -> nodes.add(node(function)));
    if (shown < functions.size()) {
      nodes.add(new Node("and " + (functions.size() - shown) + " more", Optional.empty()));
    }
    return nodes;
  }

  /** A long name loses its start, since the end is what tells neighbours apart. */
  private static Node node(FunctionDoc function) {
    String name = Printable.line(function.name());
    int start = 0;
    if (cells(name) > MAX_LABEL_CELLS) {
      start = name.length();
      while (cells(name.substring(start)) < MAX_LABEL_CELLS - 2) {
        start = name.offsetByCodePoints(start, -1);
      }
    }
    return new Node((start > 0 ? "…" : "") + name.substring(start), Optional.of(function));
  }

  private static int widthOf(List<Node> nodes) {
    return nodes.stream().mapToInt(node -> cells(node.label())).max().orElse(0) * CELL
        + 2 * PADDING;
  }

  private static int cells(String text) {
    return text.codePoints().map(c -> c < FIRST_WIDE ? 1 : 2).sum();
  }
}
