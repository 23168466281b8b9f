package dev.icebergudf.cache;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.ForbiddenException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoggingTest extends CacheFixture {
  private static final Path LOG =
      Path.of(System.getProperty("org.slf4j.simpleLogger.logFile", "target/test.log"));

  @Test
  void tellsOperatorsWhatHappenedAndNoSecret() throws IOException {
    FunctionCache cache = cache(server.client("token", "hunter2"), Map.of(), 1 << 20);
    int earlier = Files.readString(LOG, Charset.defaultCharset()).length();

    cache.newQuery().get(vat);
    passSeconds(30);
    server.on(LOAD, exchange -> exchange.reply(507, "Not JSON, and it quotes hunter2"));
    cache.newQuery().get(vat);
    cache.invalidateAll();
    server.on(LOAD, exchange -> exchange.error(403, "Denied", "Token hunter2 may not"));
    assertThatThrownBy(() -> cache.newQuery().get(vat)).isInstanceOf(ForbiddenException.class);

    assertThat(Files.readString(LOG, Charset.defaultCharset()).substring(earlier))
        .containsSubsequence(
            "Catalog lake: loaded function fin.vat",
            "Catalog lake: could not load function fin.vat",
            "Catalog lake: giving a stale answer for function fin.vat, for at most 300 s more",
            "loads=2, failures=1, hits=0, staleAnswers=1",
            "Token *** may not")
        .doesNotContain("hunter2");
  }
}
