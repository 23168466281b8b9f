package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.site.Html.add;
import static dev.icebergudf.cli.site.Html.text;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;

/** The part of a function's page for one definition: its signature, examples and bodies. */
final class OverloadSection {
  private OverloadSection() {}

  static void addTo(Element main, FunctionDoc function, OverloadDoc overload) {
    Element section = add(main, "section", "overload");
    Element signature = add(section.appendElement("h2"), "code", "signature");
    text(signature.appendElement("strong"), function.name().name());
    PageParts.signature(signature, overload);
    overload.doc().ifPresent(doc -> Html.doc(section, doc));
    text(add(section, "p", "quiet"), String.join(" · ", traits(overload)));
    parameters(section, overload.parameters());
    if (!overload.examples().isEmpty()) {
      section.appendElement("h3").text("Examples, from its tests");
      Element examples = add(section, "ul", "examples");
      overload.examples().forEach(each -> example(examples.appendElement("li"), each, overload));
    }
    if (!overload.bodies().isEmpty()) {
      section.appendElement("h3").text("SQL");
      Element bodies = add(section, "div", "bodies");
      overload.bodies().forEach(each -> body(bodies.appendElement("figure"), each));
    }
  }

  private static List<String> traits(OverloadDoc overload) {
    List<String> traits = new ArrayList<>();
    traits.add(overload.dialects().isEmpty() ? "No SQL body" : Html.titleOf(overload.dialects()));
    if (overload.columns().isPresent()) {
      traits.add("called in FROM, and in Trino within TABLE(…)");
    }
    if (overload.deterministic()) {
      traits.add("deterministic");
    }
    if (overload.returnsNullOnNullInput()) {
      traits.add((overload.columns().isPresent() ? "no rows" : "null") + " if an argument is null");
    }
    if (!overload.accepted().isEmpty()) {
      traits.add("accepts " + String.join(", ", overload.accepted()));
    }
    return traits;
  }

  private static void parameters(Element section, List<Parameter> parameters) {
    List<Parameter> described = parameters.stream().filter(each -> each.doc().isPresent()).toList();
    if (!described.isEmpty()) {
      section.appendElement("h3").text("Parameters");
      Element list = section.appendElement("dl");
      for (Parameter parameter : described) {
        text(list.appendElement("dt").appendElement("code"), parameter.name());
        Html.prose(list.appendElement("dd"), parameter.doc().orElseThrow());
      }
    }
  }

  private static void example(Element item, Example example, OverloadDoc overload) {
    FunctionTest test = example.test();
    List<String> remarks = new ArrayList<>();
    test.name().ifPresent(remarks::add);
    example.dialect().ifPresent(dialect -> remarks.add("in " + dialect.title()));
    test.user().ifPresent(user -> remarks.add("as the user " + user));
    if (!test.tolerance().equals(Tolerance.NONE)) {
      remarks.add("to within " + test.tolerance());
    }
    if (!remarks.isEmpty()) {
      text(add(item, "p", "quiet"), String.join(" · ", remarks));
    }
    text(add(item, "code", "example"), example.call());
    Element answer = add(item, "div", "answer");
    if (example.answer() instanceof Example.Value value) {
      text(add(answer, "code", "literal"), value.sql());
    } else if (example.answer() instanceof Example.Rows table) {
      rows(answer, overload.columns().orElseThrow(), table.rows());
    } else if (example.answer() instanceof Example.Failure failure) {
      text(
          add(answer, "span", "failure"),
          "an error" + failure.message().map(": "::concat).orElse(""));
    }
  }

  private static void rows(
      Element answer, List<StructType.Field> columns, List<List<String>> rows) {
    if (rows.isEmpty()) {
      add(answer, "span", "quiet").text("no rows");
      return;
    }
    Element table = answer.appendElement("table");
    Element header = table.appendElement("thead").appendElement("tr");
    columns.forEach(column -> text(header.appendElement("th"), column.name()));
    Element body = table.appendElement("tbody");
    for (List<String> row : rows) {
      Element cells = body.appendElement("tr");
      row.forEach(cell -> text(add(cells, "td", "literal"), cell));
    }
  }

  private static void body(Element figure, SqlListing listing) {
    text(figure.appendElement("figcaption"), Html.titleOf(listing.dialects()));
    Element code = figure.appendElement("pre").appendElement("code");
    int copied = 0;
    for (SqlListing.Mark mark : listing.marks()) {
      // One mark may lie within another, as the number of an interval does.
      if (mark.span().start() >= copied) {
        text(code, listing.sql().substring(copied, mark.span().start()));
        Element marked =
            mark.callee()
                .map(callee -> PageParts.link(code, callee))
                .orElseGet(() -> code.appendElement("span"));
        text(marked.addClass(Ascii.toLowerCase(mark.kind().name())), mark.span().of(listing.sql()));
        copied = mark.span().end();
      }
    }
    text(code, listing.sql().substring(copied));
  }
}
