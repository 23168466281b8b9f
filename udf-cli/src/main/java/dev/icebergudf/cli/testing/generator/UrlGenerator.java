package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * URLs, valid or nearly so.
 *
 * @param choices for each part of a URL in turn, its ordinary form and then others
 */
record UrlGenerator(List<List<String>> choices, List<Object> edgeCases) implements Generator {
  private static final List<String> SCHEMES =
      List.of("https://", "", "HTTP://", "//", "ftp://", "mailto:");
  private static final List<String> HOSTS =
      List.of(
          "www.example.com",
          "shop.example.co.uk:8443",
          "ada:pw@example.org",
          "EXAMPLE.com",
          "192.0.2.1",
          "[2001:db8::1]:80",
          "my_host",
          "",
          "bücher.example");
  private static final List<String> PATHS =
      List.of("/docs/a.html", "", "/", "/a%20b/c+d/", "/caf%C3%A9", "/a b", "/100%", "//a/../b");
  private static final List<String> FRAGMENTS = List.of("", "#top", "#", "#a%20b");

  /** In each, {@code %1$s} is a key that the function may look for. */
  private static final List<String> QUERIES =
      List.of(
          "?%s=news&abc=1",
          "",
          "?x=1&%s=a%%20b+c",
          "?%s=",
          "?%s",
          "?%1$s=1&%1$s=2",
          "?",
          "?x%s=1",
          "?%s=a%%26b%%3Dc",
          "?%s=%%zz",
          "?%s=a=b");

  static Generator of(Hints hints) {
    // Spark names a part of a URL by a constant in capitals, which is no key.
    List<String> keys =
        Stream.concat(
                hints.keys().stream().filter(key -> !key.equals(Ascii.toUpperCase(key))).limit(4),
                Stream.of("a"))
            .toList();
    List<String> queries =
        QUERIES.stream().flatMap(query -> keys.stream().map(query::formatted)).distinct().toList();
    List<List<String>> choices = List.of(SCHEMES, HOSTS, PATHS, queries, FRAGMENTS);

    List<String> ordinary = Lists.transform(choices, forms -> forms.get(0));
    List<?>[] varied = new List<?>[choices.size()];
    for (int part = 0; part < choices.size(); part++) {
      String before = String.join("", ordinary.subList(0, part));
      String after = String.join("", ordinary.subList(part + 1, choices.size()));
      varied[part] = choices.get(part).stream().map(form -> before + form + after).toList();
    }
    return new UrlGenerator(choices, Generator.alternating(varied));
  }

  @Override
  public Object random(Random random) {
    return choices.stream()
        .map(forms -> random.nextBoolean() ? forms.get(0) : Generator.pick(forms, random))
        .collect(joining());
  }
}
