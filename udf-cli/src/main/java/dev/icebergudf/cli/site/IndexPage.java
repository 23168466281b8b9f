package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.site.Html.add;
import static dev.icebergudf.cli.site.Html.text;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.text.LetterCase;
import dev.icebergudf.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The list of all functions. It is the search index too: the script hides what does not match. */
final class IndexPage {
  private IndexPage() {}

  static String render(List<FunctionDoc> functions) {
    Map<String, List<FunctionDoc>> namespaces =
        functions.stream()
            .collect(
                groupingBy(
                    IndexPage::namespaceOf, () -> new TreeMap<>(LetterCase.IGNORED), toList()));
    Document page = PageParts.page("Functions");
    Element main = page.body().appendElement("main").id("index");

    Element heading = add(main, "div", "heading");
    heading
        .appendElement("h1")
        .id("count")
        .attr("aria-live", "polite")
        .text(PageParts.count(functions.size(), "function"));
    Element filters = add(heading, "div", "filters");
    filter(filters, "namespace", namespaces.keySet().stream());
    filter(filters, "owner", functions.stream().flatMap(each -> each.labels().owner().stream()));
    filter(filters, "tag", functions.stream().flatMap(each -> each.labels().tags().stream()));

    namespaces.forEach(
        (namespace, members) -> {
          Element section = main.appendElement("section");
          text(section.appendElement("h2"), namespace);
          Element list = add(section, "ul", "functions");
          members.forEach(function -> item(list, function));
        });
    return page.outerHtml();
  }

  static String namespaceOf(FunctionDoc function) {
    return DottedNames.format(function.name().namespace());
  }

  private static void filter(Element filters, String name, Stream<String> values) {
    List<String> choices =
        values.map(Printable::line).distinct().sorted(LetterCase.IGNORED).toList();
    if (!choices.isEmpty()) {
      Element select =
          filters
              .appendElement("select")
              .attr("name", name)
              .attr("form", "search")
              .attr("aria-label", name);
      select.appendElement("option").attr("value", "").text("Any " + name);
      choices.forEach(choice -> select.appendElement("option").attr("value", choice).text(choice));
    }
  }

  /** An attribute named after a filter has a line for each value that the function has. */
  private static void item(Element list, FunctionDoc function) {
    Element item =
        list.appendElement("li")
            .attr("data-name", Printable.line(function.name()))
            .attr("data-namespace", Printable.line(namespaceOf(function)))
            .attr("data-owner", lines(function.labels().owner().stream()))
            .attr("data-tag", lines(function.labels().tags().stream()))
            .attr("data-docs", Html.printable(docsOf(function)));
    Element title = add(item, "div", "title");
    text(PageParts.link(title, function.name()).addClass("name"), function.name().name());
    PageParts.badges(title, function);
    Element about = add(item, "div", "about");
    function.summary().ifPresent(summary -> Html.prose(about.appendElement("p"), summary));
    function
        .overloads()
        .forEach(overload -> PageParts.signature(add(about, "code", "signature"), overload));
  }

  private static String lines(Stream<String> values) {
    return values.map(Printable::line).collect(joining("\n"));
  }

  private static String docsOf(FunctionDoc function) {
    Stream<Optional<String>> ofOverloads =
        function.overloads().stream()
            .flatMap(
                overload ->
                    Stream.concat(
                        Stream.of(overload.doc()),
                        overload.parameters().stream().map(Parameter::doc)));
    return Stream.concat(Stream.of(function.doc(), function.labels().advice()), ofOverloads)
        .flatMap(Optional::stream)
        .collect(joining("\n"));
  }
}
