package dev.icebergudf.testing;

import static dev.icebergudf.testing.CatalogServer.ANY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The listings, in a module's test resources under {@code released}, of what the user docs of the
 * last release show.
 */
public final class Released {
  private static final Pattern CODE = Pattern.compile("(```|`)(.+?)\\1", Pattern.DOTALL);

  private Released() {}

  /** A listing without its comments and blank lines. */
  public static List<String> lines(String listing) throws IOException {
    return Resources.readLines(Resources.getResource("released/" + listing), UTF_8).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  /** The code that some pages of the user docs show: each span in backticks, and each block. */
  public static List<String> codeIn(String... pages) throws IOException {
    List<String> code = new ArrayList<>();
    for (String page : pages) {
      CODE.matcher(Files.readString(Path.of("..", "docs", page)))
          .results()
          .forEach(span -> code.add(span.group(2)));
    }
    return code;
  }

  /**
   * Fails if a line of a listing is gone from the code, or its name from the docs. It leaves
   * today's listing in {@code target/released}.
   *
   * @param today the facts of today's code about the names that today's docs show
   */
  public static void checkKept(String listing, Collection<String> today) throws IOException {
    Files.write(Files.createDirectories(Path.of("target", "released")).resolve(listing), today);
    assertThat(lines(listing)).isNotEmpty();
    assertThat(lines(listing).stream().filter(line -> !today.contains(line)))
        .as("What the docs of the last release show, and is gone from the code or the docs")
        .isEmpty();
  }

  /**
   * Checks that settings still have their effect. A line is {@code key=value ... -> sends TEXT},
   * for text in a request, or {@code -> refuses TEXT}, for text in an error. {@code $PORT} is the
   * server's.
   *
   * @param use reads a function from the server with the settings
   */
  public static void checkSetting(
      String line, CatalogServer server, Consumer<Map<String, String>> use) {
    String port = Integer.toString(URI.create(server.uri()).getPort());
    List<String> parts = Splitter.on("->").trimResults().splitToList(line.replace("$PORT", port));
    Map<String, String> settings = Splitter.on(' ').withKeyValueSeparator('=').split(parts.get(0));
    List<String> effect = Splitter.on(' ').limit(2).splitToList(parts.get(1));
    server.on(
        ".*/tokens",
        exchange -> exchange.json(Map.of("access_token", "issued", "token_type", "bearer")));
    if (effect.get(0).equals("refuses")) {
      assertThatThrownBy(() -> use.accept(settings)).hasMessageContaining(effect.get(1));
    } else {
      use.accept(settings);
      assertThat(server.requests(ANY)).map(Exchange::text).anyMatch(t -> t.contains(effect.get(1)));
    }
  }
}
