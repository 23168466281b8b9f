package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A filter that skips files through an original skips them through its translation. */
@Tag("slow")
class TranslatedFiltersIT {
  private static final String TABLE = "lake.home.visits";
  private static final int ROWS = 8;

  private static final List<String> TRINO_FILTERS =
      List.of(
          "year(on_day) = y",
          "EXTRACT(YEAR FROM local_time) < y",
          "year(instant) BETWEEN y AND y + 1",
          "date_trunc('month', on_day) = d",
          "date_trunc('day', local_time) = d",
          "date_trunc('month', instant) > d",
          "date(instant) = d",
          "CAST(local_time AS date) <= d",
          "on_day >= d - INTERVAL '1' DAY AND amount > 1",
          "starts_with(code, 'c1')");

  private static final List<String> SPARK_FILTERS =
      List.of(
          "to_date(instant) = d",
          "d < CAST(instant AS date)",
          "date(instant) BETWEEN d AND date_add(d, 1)",
          "CAST(instant AS date) <= d",
          "CAST(local_time AS date) = d",
          "on_day BETWEEN date_sub(d, 7) AND d",
          "code LIKE 'c1%'");

  private final SoftAssertions softly = new SoftAssertions();
  private Platform platform;

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void eachFilterReadsAsFewRowsAsItsOriginal() {
    Map<Dialect, Session> sessions = Maps.uniqueIndex(platform.sessions(), Session::dialect);
    assumeTrue(
        sessions.size() == 2 && sessions.values().stream().allMatch(Session::hasTables),
        "It needs both engines, with tables");
    createTable(sessions.get(Dialect.TRINO));

    try (Parsers parsers = new Parsers(line -> {})) {
      compare(new TrinoToSpark(parsers), TRINO_FILTERS, sessions);
    }
    compare(new SparkToTrino(), SPARK_FILTERS, sessions);
    softly.assertAll();
  }

  /** Each row has a file of its own, half a year after the last. */
  private static void createTable(Session trino) {
    trino.run(
        """
                CREATE TABLE %s WITH (partitioning = ARRAY['code', 'day(instant)']) AS
                SELECT n, 'c' || CAST(n AS varchar) AS code, CAST(n AS double) AS amount, on_day,
                  CAST(on_day AS timestamp(6)) AS local_time, CAST(on_day AS timestamp(6) with time zone) AS instant
                FROM (SELECT n, date_add('month', 6 * n, DATE '2023-01-01') AS on_day FROM UNNEST(sequence(1, %s)) AS t(n))"""
            .formatted(TABLE, ROWS));
  }

  private void compare(
      Translator translator, List<String> filters, Map<Dialect, Session> sessions) {
    Session from = sessions.get(translator.source());
    Session to = sessions.get(translator.target());
    for (int i = 0; i < filters.size(); i++) {
      String name = "filters.%s%s".formatted(translator.source(), i);
      String signature = name + "(y:int,d:date) table<n:long>";
      String body = "SELECT n FROM " + TABLE + " WHERE " + filters.get(i);
      String translated = translate(translator, signature, body, from);
      platform.publish(
          FunctionDraft.of(signature)
              .is(Map.of(from.dialect().toString(), body, to.dialect().toString(), translated)));

      String query = "SELECT n FROM TABLE(lake." + name + "(2025, DATE '2025-07-01'))";
      Result.Rows expected = from.run(query);
      Result.Rows actual = to.run(query);
      softly.assertThat(expected.rows()).as(body).isNotEmpty();
      softly.assertThat(expected.scanned()).as(body).isLessThan(ROWS);
      softly.assertThat(actual.rows()).as(translated).hasSameElementsAs(expected.rows());
      softly.assertThat(actual.scanned()).as(translated).isLessThanOrEqualTo(expected.scanned());
    }
  }

  private static String translate(
      Translator translator, String signature, String body, Session from) {
    FunctionDraft draft = FunctionDraft.of(signature).in(from.dialect().toString()).is(body);
    Original original =
        new Original(
            draft.name(),
            draft.metadata().definitions().getFirst(),
            from.dialect(),
            Map.of(draft.name(), draft.metadata()));
    Translation translation = translator.translate(original, from::attempt);
    assertThat(translation).as(body).isInstanceOf(Translation.Translated.class);
    return ((Translation.Translated) translation).sql();
  }
}
