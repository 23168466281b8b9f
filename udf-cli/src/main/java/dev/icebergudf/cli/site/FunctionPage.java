package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.site.Html.add;
import static dev.icebergudf.cli.site.Html.text;

import dev.icebergudf.catalog.DottedNames;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The page of one function. */
final class FunctionPage {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private FunctionPage() {}

  static String render(
      FunctionDoc function,
      List<FunctionDoc> callers,
      List<FunctionDoc> callees,
      List<String> caveats) {
    Document page = PageParts.page(function.name().toString());
    Element main = page.body().appendElement("main");
    heading(main, function);
    function.overloads().forEach(overload -> OverloadSection.addTo(main, function, overload));
    setup(main, function);
    Element calls = main.appendElement("section").id("calls");
    calls(calls, function, callers, callees);
    caveats.forEach(caveat -> add(calls, "p", "quiet").text(caveat));
    function.history().ifPresent(log -> history(main.appendElement("section").id("history"), log));
    return page.outerHtml();
  }

  private static void heading(Element main, FunctionDoc function) {
    String namespace = IndexPage.namespaceOf(function);
    Element name = add(main, "h1", "name");
    text(
        name.appendElement("a").attr("href", PageParts.indexWhere("namespace", namespace)),
        namespace + ".");
    text(name, DottedNames.format(List.of(function.name().name())));
    PageParts.badges(add(main, "div", "badges"), function);
    if (function.labels().deprecated()) {
      Element notice = add(main, "p", "notice").addClass("deprecated");
      notice.appendElement("strong").text("Deprecated.");
      function.labels().advice().ifPresent(advice -> Html.prose(notice.appendText(" "), advice));
    }
    function.doc().ifPresent(doc -> Html.doc(add(main, "div", "lead"), doc));
    if (function.secure()) {
      add(main, "p", "notice")
          .addClass("secure")
          .text(
              "This function is secure, so its bodies, its examples and what it calls are not shown.");
    }
  }

  private static void setup(Element main, FunctionDoc function) {
    if (function.setup().isEmpty() && !function.includesSetup()) {
      return;
    }
    Element details = add(main, "details", "setup");
    details.appendElement("summary").text("The sample tables of the examples");
    function.setup().forEach(sql -> text(details.appendElement("pre").appendElement("code"), sql));
    if (function.includesSetup()) {
      add(details, "p", "quiet")
          .text("The set-up that the source includes from other files is not shown.");
    }
  }

  private static void calls(
      Element section, FunctionDoc function, List<FunctionDoc> callers, List<FunctionDoc> callees) {
    section.appendElement("h2").text("Calls");
    String summary =
        "Within this library, it has "
            + PageParts.count(callers.size(), "caller")
            + (function.secure()
                ? "."
                : " and calls " + PageParts.count(callees.size(), "function") + ".");
    section.appendElement("p").text(summary);
    if (!callers.isEmpty() || !callees.isEmpty()) {
      new CallPicture(function, callers, callees).addTo(add(section, "div", "picture"));
    }
    listIfMany(section, "caller", callers);
    listIfMany(section, "callee", callees);
  }

  private static void listIfMany(Element section, String noun, List<FunctionDoc> functions) {
    if (functions.size() > CallPicture.MAX_ROWS) {
      Element details = section.appendElement("details");
      details.appendElement("summary").text("All " + PageParts.count(functions.size(), noun));
      Element list = add(details, "ul", "names");
      functions.forEach(
          each -> text(PageParts.link(list.appendElement("li"), each.name()), each.name()));
    }
  }

  private static void history(Element section, ChangeLog log) {
    section.appendElement("h2").text("History");
    if (log.entries().isEmpty()) {
      add(section, "p", "quiet")
          .text(
              log.damage().isPresent()
                  ? "It cannot be read from the store."
                  : "It has not been published to the store.");
      return;
    }
    Element list = add(section, "ol", "history");
    log.entries().forEach(entry -> change(list.appendElement("li"), entry));
    if (log.omitted() > 0) {
      add(section, "p", "quiet")
          .text("The store has " + PageParts.count(log.omitted(), "earlier change") + ".");
    }
  }

  private static void change(Element item, ChangeLog.Entry entry) {
    Element heading = item.appendElement("p");
    heading.appendElement("strong").text(entry.operation().toString());
    Element when = add(heading.appendText(" "), "span", "quiet");
    when.appendElement("time")
        .attr("datetime", entry.time().toString())
        .text(TIME.format(entry.time()));
    entry.author().ifPresent(author -> text(when, " by " + author));
    entry.message().ifPresent(message -> Html.doc(item, message));
    entry.details().forEach(detail -> text(add(item, "code", "detail"), detail));
    if (!entry.diff().isEmpty()) {
      Element details = item.appendElement("details");
      details.appendElement("summary").text("The change to the SQL");
      Element diff = add(details, "pre", "diff").appendElement("code");
      entry.diff().forEach(line -> text(add(diff, "span", classOf(line)), line + "\n"));
    }
  }

  private static String classOf(String diffLine) {
    if (diffLine.startsWith("--- (") || diffLine.startsWith("@@")) {
      return "quiet";
    }
    return diffLine.startsWith("+") ? "added" : diffLine.startsWith("-") ? "removed" : "kept";
  }
}
