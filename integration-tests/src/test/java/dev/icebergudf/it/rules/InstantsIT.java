package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.sandbox.result.Result;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;

/** A {@code timestamptz} is an instant, which a body and its caller read in the session's zone. */
class InstantsIT {
  private static final String EIGHT_IN_TOKYO = "TIMESTAMP '2025-06-01 20:00:00 +09:00'";

  @OnBothEngines
  void anArgumentIsReadInTheSessionsZoneAtAnyDepth(Session sql) {
    sql.define("instants.hour_of(t:timestamptz) int").is("hour(t)");
    sql.define("instants.hour_rows(t:timestamptz) table<h:int>").is("SELECT hour(t)");
    sql.define("instants.looked_up(t:timestamptz) int")
        .is("hour(t) * (SELECT min(id) FROM lake.shop.items)");
    sql.define("instants.deep(v:list<struct<m:map<timestamptz,timestamptz>>>) int")
        .is(
            """
            hour(element_at(map_keys(element_at(v, 1).m), 1)) * 100
              + hour(element_at(map_values(element_at(v, 1).m), 1))""");
    String deep =
        sql.choose("ARRAY[ROW(MAP(ARRAY[t], ARRAY[t]))]", "array(struct(map(t, t) AS m))");
    String query =
        """
        SELECT lake.instants.hour_of(t), lake.instants.hour_of(%1$s), lake.instants.looked_up(t),
          a.h, b.h, lake.instants.deep(%2$s)
        FROM (SELECT IF(id = 1, %1$s, NULL) AS t FROM lake.shop.items WHERE id <= 2) i,
          TABLE(lake.instants.hour_rows(%1$s)) a,
          LATERAL (SELECT * FROM TABLE(lake.instants.hour_rows(i.t))) b
        WHERE t IS NOT NULL"""
            .formatted(EIGHT_IN_TOKYO, deep);

    sql.assertRows(query, "[[11, 11, 11, 11, 11, 1111]]");
    inZone(sql, "America/New_York", () -> sql.assertRows(query, "[[7, 7, 7, 7, 7, 707]]"));
  }

  @OnBothEngines
  void aResultIsReadInTheSessionsZoneAtAnyDepth(Session sql) {
    sql.define("instants.eight() timestamptz").is(EIGHT_IN_TOKYO);
    sql.define("instants.eights() list<timestamptz>").is("ARRAY{" + EIGHT_IN_TOKYO + "}");
    sql.define("instants.eight_rows() table<t:timestamptz>").is("SELECT " + EIGHT_IN_TOKYO);
    sql.define("instants.first_eight() timestamptz")
        .is("SELECT " + EIGHT_IN_TOKYO + " FROM lake.shop.items WHERE id = 1");

    sql.assertRows(
        """
        SELECT hour(lake.instants.eight()), hour(element_at(lake.instants.eights(), 1)),
          hour(lake.instants.first_eight()), hour(t)
        FROM TABLE(lake.instants.eight_rows())""",
        "[[11, 11, 11, 11]]");
  }

  @OnBothEngines
  void aLocalTimeIsOneInstantInEveryEngineWhenTheClocksChange(Session sql) {
    sql.define("instants.seconds(t:timestamptz) long")
        .is(Map.of("trino", "to_unixtime(t)", "spark", "unix_seconds(t)"));
    String local = sql.choose("timestamp(6)", "timestamp_ntz");
    for (List<String> each :
        List.of(
            List.of("Europe/Berlin", local, "2025-10-26 02:30:00", "2025-10-26T01:30:00Z"),
            List.of("Europe/Berlin", local, "2025-03-30 02:30:00", "2025-03-30T01:30:00Z"),
            List.of("America/New_York", local, "2025-11-02 01:30:00", "2025-11-02T05:30:00Z"),
            List.of("America/New_York", local, "2025-03-09 02:30:00", "2025-03-09T07:30:00Z"),
            List.of("Australia/Sydney", "date", "2025-10-05", "2025-10-04T14:00:00Z"))) {
      String query =
"""
SELECT lake.instants.seconds(t), lake.instants.seconds(%1$s)
FROM (SELECT IF(id = 1, %1$s, NULL) AS t FROM lake.shop.items WHERE name = 'bolt') i"""
              .formatted("CAST('%s' AS %s)".formatted(each.get(2), each.get(1)));
      long seconds = Instant.parse(each.get(3)).getEpochSecond();
      inZone(sql, each.get(0), () -> sql.assertRows(query, "[[%d, %1$d]]".formatted(seconds)));
    }
  }

  @OnBothEngines
  void aFilterOnALocalTimePrunesThroughAnInstant(Session sql) {
    sql.assumeTables();
    String table = sql.own("local_days");
    String days = "SELECT DATE '2025-06-01' AS d UNION ALL SELECT DATE '2025-06-03'";
    sql.run(
        "CREATE TABLE %s %s AS %s"
            .formatted(
                table, sql.choose("WITH (partitioning = ARRAY['d'])", "PARTITIONED BY (d)"), days));
    sql.define("instants.is_late(t:timestamptz) boolean")
        .is("t >= TIMESTAMP '2025-06-02 00:00:00'");

    inZone(
        sql,
        "Europe/Berlin",
        () -> {
          Result.Rows late =
              sql.run("SELECT d FROM %s WHERE lake.instants.is_late(d)".formatted(table));
          assertThat(late.rows()).hasSize(1);
          assertThat(late.scanned()).isEqualTo(1);
        });
  }

  /** Of the 96 rows, which are an hour apart, each day in UTC has 24 in a partition. */
  @OnBothEngines
  void aFilterThroughAnInstantPrunes(Session sql) {
    sql.assumeTables();
    String table = sql.own("moments");
    sql.run(
        sql.choose(
                """
                CREATE TABLE %s WITH (partitioning = ARRAY['day(ts)']) AS
                SELECT n, ts, CAST(ROW(n, ts) AS row(n bigint, ts timestamp(6) with time zone)) AS r
                FROM (SELECT n, date_add('hour', n, TIMESTAMP '2025-12-30 00:00:00.000000 UTC') AS ts
                  FROM UNNEST(sequence(0, 95)) AS t(n))""",
                """
                CREATE TABLE %s PARTITIONED BY (days(ts)) AS
                SELECT n, ts, struct(n, ts) AS r
                FROM (SELECT id AS n, timestampadd(HOUR, id, TIMESTAMP '2025-12-30 00:00:00Z') AS ts
                  FROM range(96))""")
            .formatted(table));
    sql.define("instants.moments() table<n:long,t:timestamptz>").is("SELECT n, ts FROM " + table);
    sql.define("instants.same(t:timestamptz) timestamptz").is("t");
    List<String> filters =
        List.of(
            "@ >= TIMESTAMP '2026-01-02 09:00:00 +09:00'",
            "@ BETWEEN TIMESTAMP '2025-12-31 01:00:00 UTC' AND TIMESTAMP '2025-12-31 05:00:00 UTC'",
            "@ < TIMESTAMP '2025-12-30 05:00:00' OR @ > TIMESTAMP '2026-01-02 20:00:00'",
            "@ IN (TIMESTAMP '2025-12-30 05:00:00 UTC', TIMESTAMP '2025-12-30 07:00:00 UTC')",
            "CAST(@ AS date) = DATE '2025-12-31'",
            "date(@) BETWEEN DATE '2025-12-30' AND DATE '2025-12-31'",
            "date_trunc('day', @) = TIMESTAMP '2026-01-01 00:00:00'",
            "year(@) < 2026");
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < filters.size(); i++) {
      String filter = filters.get(i);
      sql.define("instants.filter%d(t:timestamptz) boolean".formatted(i))
          .strict()
          .is(filter.replace("@", "t"));
      Result.Rows full = sumOf(sql, table + " WHERE " + filter.replace("@", "ts"));
      softly.assertThat(full.scanned()).as(filter).isLessThanOrEqualTo(sql.isTrino() ? 48 : 96);
      for (String from :
          List.of(
              "%s WHERE lake.instants.filter%d(ts)".formatted(table, i),
              table + " WHERE " + filter.replace("@", "lake.instants.same(ts)"),
              "TABLE(lake.instants.moments()) WHERE " + filter.replace("@", "t"))) {
        Result.Rows called = sumOf(sql, from);
        softly.assertThat(called.rows()).as(from).isEqualTo(full.rows());
        softly.assertThat(called.scanned()).as(from).isEqualTo(full.scanned());
      }
    }

    // A struct's other fields prune as well as its instant does.
    sql.define("instants.is_early(r:struct<n:long,ts:timestamptz>) boolean")
        .is("r.n < 30 AND r.ts >= TIMESTAMP '2025-12-31 00:00:00 UTC'");
    Result.Rows full =
        sumOf(sql, table + " WHERE r.n < 30 AND r.ts >= TIMESTAMP '2025-12-31 00:00:00 UTC'");
    Result.Rows early = sumOf(sql, table + " WHERE lake.instants.is_early(r)");
    softly.assertThat(early.rows()).isEqualTo(full.rows());
    softly.assertThat(early.scanned()).as("a struct").isEqualTo(full.scanned());
    softly.assertAll();

    inZone(
        sql,
        "Asia/Tokyo",
        () -> {
          // That day in Tokyo has the rows 15 to 38, in two partitions.
          Result.Rows day = sumOf(sql, table + " WHERE lake.instants.filter4(ts)");
          assertThat(day.rows()).hasToString("[[636]]");
          assertThat(day.scanned()).isLessThanOrEqualTo(48);
        });
  }

  /**
   * Comparisons in Trino become ranges of instants, which the changes of clocks put to the test.
   */
  @OnBothEngines
  void aComparisonOfADayOrAnHourIsRightWhereClocksChange(Session sql) {
    assumeTrue(sql.isTrino(), "Spark's comparisons are left as they are");
    sql.define("instants.same(t:timestamptz) timestamptz").is("t");
    Map.of(
            "Europe/Berlin", "2025-10-26",
            "America/Sao_Paulo", "2017-10-15",
            "America/St_Johns", "2010-11-07",
            "Australia/Lord_Howe", "2025-04-06",
            "Asia/Kathmandu", "2026-01-01")
        .forEach((zone, day) -> inZone(sql, zone, () -> assertComparisons(sql, zone, day)));
  }

  private static void assertComparisons(Session sql, String zone, String day) {
    List<String> comparisons =
        List.of(
            "CAST(@ AS date) ? DATE '#'",
            "DATE '#' - INTERVAL '1' DAY ? date(@)",
            "year(@) ? year(DATE '#')",
            "date_trunc('month', @) ? TIMESTAMP '# 00:00:00'",
            "date_trunc('day', @) ? TIMESTAMP '# 00:00:00.000001'",
            "date_trunc('hour', @) ? TIMESTAMP '# 01:00:00'",
            "date_trunc('hour', @) ? TIMESTAMP '# 04:00:00'");
    // No rule sees through the lambda, so it gives what the comparison means.
    String reference = "transform(ARRAY[t], v -> v AT TIME ZONE '%s')[1]".formatted(zone);
    String mismatches =
        comparisons.stream()
            .flatMap(
                each ->
                    List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM").stream()
                        .map(operator -> each.replace("?", operator).replace("#", day)))
            .map(
                each ->
                    "count_if((%s) IS DISTINCT FROM (%s))"
                        .formatted(
                            each.replace("@", "lake.instants.same(t)"), each.replace("@", "z")))
            .collect(Collectors.joining(", "));
    String query =
        """
        SELECT %s FROM (SELECT t, %s AS z FROM (
          SELECT date_add('minute', 15 * nullif(n, 200), TIMESTAMP '%s 00:00:00.000000 UTC') AS t
          FROM UNNEST(sequence(-200, 200)) AS s(n)))"""
            .formatted(mismatches, reference, day);
    assertThat(sql.run(query).rows().getFirst())
        .as(zone)
        .allMatch(count -> count.toString().equals("0"));
  }

  @OnBothEngines
  void aFilterFindsTheRowsOfAResultWithFewerDigits(Session sql) {
    assumeTrue(sql.isTrino(), "Spark has no nanoseconds");
    sql.define("instants.rounded(t:timestamp_ns) timestamptz").is("t");
    sql.assertRows(
        """
        SELECT count(*)
        FROM (SELECT date_add('day', id, TIMESTAMP '2026-07-01 03:00:00.123456789') AS t FROM lake.shop.items)
        WHERE lake.instants.rounded(t) > TIMESTAMP '2026-07-03 00:00:00 UTC'""",
        "[[3]]");
  }

  private static Result.Rows sumOf(Session sql, String from) {
    return sql.run("SELECT sum(n) FROM " + from);
  }

  private static void inZone(Session sql, String zone, Runnable test) {
    sql.run("SET TIME ZONE '" + zone + "'");
    try {
      test.run();
    } finally {
      sql.run("SET TIME ZONE 'UTC'");
    }
  }
}
