package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The caller's session does not change what a body means. */
@ExtendWith(Cluster.Shared.class)
class SessionsIT {
  private final CatalogServer functions;
  private final Client german;

  SessionsIT(Cluster cluster) {
    functions = cluster.functions();
    german = cluster.as("admin").with(session -> session.setLocale(Locale.GERMANY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          format('%.1f', n / 4e0)                                                  | 0.5
          date_format(DATE '2025-05-01' + n * INTERVAL '1' DAY, '%M')              | May
          format_datetime(parse_datetime('May', 'MMMM'), 'MMM')                    | May
          (SELECT format('%.1f', max(kilos) / 1e1) FROM zoo.animals WHERE pen = n) | 3.5
          """)
  void aBodyHasItsOwnLocale(String body, String expected) {
    functions.define("abroad.shown(n:int) string").is(body);

    assertThat(
            german.row(
                "SELECT udf.abroad.shown(2), udf.abroad.shown(pen) FROM animals WHERE udf.abroad.shown(pen) = '%s' AND name = 'emu'"
                    .formatted(expected)))
        .isEqualTo("[%s, %<s]".formatted(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s", "(SELECT s)"})
  void anArgumentKeepsTheCallersLocale(String body) {
    functions.define("abroad.same(s:string) string").is(body);

    assertThat(
            german.row(
                "SELECT udf.abroad.same(format('%.1f', 0.5e0)), udf.abroad.same((SELECT format('%.1f', 0.5e0)))"))
        .isEqualTo("[0,5, 0,5]");
  }

  @Test
  void withoutTheInlinerABodyThatReadsTheLocaleIsRefused() {
    functions
        .define("abroad.price(n:double) string")
        .is("format('%.1f', n)")
        .or("() string")
        .is("'free'");

    assertThat(german.failure("SELECT routines.abroad.price(1)"))
        .contains("abroad.price(n double)", "de-DE");
    assertThat(german.row("SELECT routines.abroad.price()")).isEqualTo("[free]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"current_catalog", "current_schema", "current_path"})
  void aBodyCannotReadTheCallersNames(String body) {
    functions.define("abroad.whence() string").is(body);

    assertThat(german.failure("SELECT udf.abroad.whence()"))
        .contains("abroad.whence()", body, "argument");
  }
}
