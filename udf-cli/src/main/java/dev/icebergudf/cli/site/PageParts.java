package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.site.Html.add;
import static dev.icebergudf.cli.site.Html.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.Printable;
import dev.icebergudf.types.Type;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.BiConsumer;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** What the index and the functions' pages have in common. */
final class PageParts {
  /** With this, the browser itself refuses inline script and anything from another site. */
  private static final String POLICY =
      "default-src 'none'; style-src 'self' file:; script-src 'self' file:; img-src data:; base-uri 'none'";

  private PageParts() {}

  /** A page with nothing but its header. The search box there leads to the index. */
  static Document page(String title) {
    Document page = Document.createShell("");
    page.outputSettings().prettyPrint(false);
    page.prependChild(new DocumentType("html", "", ""));
    page.expectFirst("html").attr("lang", "en");
    Element head = page.head();
    head.appendElement("meta").attr("charset", "utf-8");
    head.appendElement("meta")
        .attr("http-equiv", "Content-Security-Policy")
        .attr("content", POLICY);
    head.appendElement("meta")
        .attr("name", "viewport")
        .attr("content", "width=device-width, initial-scale=1");
    text(head.appendElement("title"), title);
    // Without an icon of its own, a browser asks for one at the root of the host.
    head.appendElement("link").attr("rel", "icon").attr("href", "data:,");
    head.appendElement("link").attr("rel", "stylesheet").attr("href", FileNames.STYLE);
    head.appendElement("script").attr("src", FileNames.SCRIPT).attr("defer", true);

    Element bar = add(page.body().appendElement("header"), "div", "bar");
    add(bar, "a", "home").attr("href", FileNames.INDEX).text("Functions");
    bar.appendElement("form")
        .id("search")
        .attr("role", "search")
        .attr("action", FileNames.INDEX)
        .appendElement("input")
        .attr("type", "search")
        .attr("name", "q")
        .attr("autocomplete", "off")
        .attr("aria-label", "Search functions")
        .attr("placeholder", "Search");
    return page;
  }

  /** Adds an empty link to a function's page, and returns it. */
  static Element link(Element parent, FunctionIdentifier function) {
    return parent.appendElement("a").attr("href", FileNames.pageOf(function));
  }

  /** The address of the index, with one of its filters set. */
  static String indexWhere(String filter, String value) {
    return FileNames.INDEX + "?" + filter + "=" + URLEncoder.encode(Printable.line(value), UTF_8);
  }

  /** Adds a badge for each label. The owner and the tags lead to the functions that share them. */
  static void badges(Element parent, FunctionDoc function) {
    if (function.labels().deprecated()) {
      add(parent, "span", "badge").addClass("deprecated").text("deprecated");
    }
    if (function.secure()) {
      add(parent, "span", "badge").addClass("secure").text("secure");
    }
    function.labels().owner().ifPresent(owner -> badge(parent, "owner", owner));
    function.labels().tags().forEach(tag -> badge(parent, "tag", tag));
  }

  /** Adds what follows the name in a signature: {@code (x int = 1) → int}. */
  static void signature(Element code, OverloadDoc overload) {
    list(
        code,
        overload.parameters(),
        (item, parameter) -> {
          declaration(item, parameter.name(), parameter.type());
          String value = overload.defaults().get(parameter.name());
          if (value != null) {
            text(add(item.appendText(" = "), "span", "literal"), value);
          }
        });
    code.appendText(" → ");
    if (overload.columns().isPresent()) {
      list(
          code.appendText("table"),
          overload.columns().get(),
          (item, column) -> declaration(item, column.name(), column.type()));
    } else {
      text(add(code, "span", "type"), overload.returnType());
    }
  }

  /** Such as {@code 1 function}. */
  static String count(int number, String noun) {
    return (number == 0 ? "no" : number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Adds items in brackets. Each holds the mark after it, so that no line starts with one. */
  private static <T> void list(Element code, List<T> items, BiConsumer<Element, T> writer) {
    code.appendText(items.isEmpty() ? "()" : "(");
    for (int i = 0; i < items.size(); i++) {
      Element item = add(code.appendText(i == 0 ? "" : " "), "span", "declaration");
      writer.accept(item, items.get(i));
      item.appendText(i + 1 < items.size() ? "," : ")");
    }
  }

  private static void declaration(Element item, String name, Type type) {
    text(add(text(item, name + " "), "span", "type"), type);
  }

  private static void badge(Element parent, String filter, String value) {
    add(parent, "a", "badge")
        .addClass(filter)
        .attr("href", indexWhere(filter, value))
        .appendText(Printable.line(value));
  }
}
