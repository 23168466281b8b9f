package dev.icebergudf.cli.site;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Puts users' text into a page. jsoup escapes it, and control characters are spelt out. */
final class Html {
  /** The engines first, so that each body is on the same side of every page. */
  static final Comparator<String> DIALECT_ORDER =
      Comparator.comparingInt(
          name ->
              Dialect.named(name)
                  .map(List.of(Dialect.values())::indexOf)
                  .orElse(Integer.MAX_VALUE));

  private static final Pattern CODE = Pattern.compile("`([^`\n]++)`");
  private static final Splitter LINES = Splitter.onPattern("\r?\n");
  private static final Splitter PARAGRAPHS =
      Splitter.onPattern("\n[ \t\r]*+\n").trimResults().omitEmptyStrings();

  private Html() {}

  /** Adds an element of a CSS class, and returns it. */
  static Element add(Element parent, String tag, String cssClass) {
    return parent.appendElement(tag).addClass(cssClass);
  }

  /** Adds a text, with its line breaks, to an element that it returns. */
  static Element text(Element element, Object text) {
    return element.appendText(printable(text.toString()));
  }

  static String printable(String text) {
    return LINES.splitToStream(text).map(Printable::line).collect(joining("\n"));
  }

  static List<String> paragraphsOf(String doc) {
    return PARAGRAPHS.splitToList(doc);
  }

  /** Adds a doc. A blank line starts a paragraph. */
  static void doc(Element parent, String doc) {
    paragraphsOf(doc).forEach(paragraph -> prose(add(parent, "p", "doc"), paragraph));
  }

  /** Adds a text in which backticks mark code. Nothing else in it is markup. */
  static void prose(Element element, String text) {
    Matcher code = CODE.matcher(text);
    int copied = 0;
    while (code.find()) {
      text(element, text.substring(copied, code.start()));
      text(element.appendElement("code"), code.group(1));
      copied = code.end();
    }
    text(element, text.substring(copied));
  }

  /** Such as {@code Trino and Spark}. */
  static String titleOf(List<String> dialects) {
    return dialects.stream()
        .sorted(DIALECT_ORDER)
        .map(name -> Dialect.named(name).map(Dialect::title).orElse(name))
        .collect(joining(dialects.size() == 2 ? " and " : ", "));
  }
}
