package dev.icebergudf.bench;

import java.util.Locale;

/**
 * An Iceberg table of made-up visits to a site, whose text repeats in several ways.
 *
 * <table>
 *   <caption>Its columns</caption>
 *   <tr><td>{@code x}, {@code y}<td>Doubles below 1,000
 *   <tr><td>{@code agent}, {@code url}<td>2,000 distinct pairs, in no order
 *   <tr><td>{@code sorted_agent}, {@code sorted_url}<td>The same pairs, each in one run
 *   <tr><td>{@code skewed_agent}, {@code skewed_url}<td>Half of the rows have one of 20 pairs, and
 *       the others are all distinct
 *   <tr><td>{@code own_agent}, {@code own_url}<td>Every value distinct
 *   <tr><td>{@code event}, {@code own_event}<td>JSON, with 2,000 values and with all distinct
 * </table>
 */
record Visits(long rows) {
  private static final int PAIRS = 2_000;

  String table() {
    return "lake.tpch.visits_" + rows;
  }

  /** Marks a workload's title with the size. */
  String title(String work) {
    return String.format(Locale.ROOT, "%s, %,d rows", work, rows);
  }

  /** For Trino. */
  String create() {
    return """
        CREATE TABLE %s AS
        SELECT id, id * 7919 %% 9973 / 10e0 AS x, id * 104729 %% 9967 / 10e0 AS y,
          %s, %s, %s, %s, %s AS event, %s AS own_event
        FROM (
          SELECT id, id * 7919 %% %d AS mixed, id * %<d / %d AS run, IF(id * 7919 %% 101 < 50, id %% 20, id) AS skewed
          FROM TABLE(sequence(0, %<d - 1)) AS t(id))
        ORDER BY id"""
        .formatted(
            table(),
            pair("", "mixed"),
            pair("sorted_", "run"),
            pair("skewed_", "skewed"),
            pair("own_", "id"),
            event("mixed"),
            event("id"),
            PAIRS,
            rows);
  }

  private static String pair(String prefix, String number) {
    return """
        format('Mozilla/5.0 (%%s; rv:%%d.0) AppleWebKit/537.36 (KHTML, like Gecko) %%s/%%d.0.1',
          ARRAY['X11; Linux x86_64', 'Linux; Android 14', 'Windows NT 10.0'][%2$s %% 3 + 1], %2$s,
          ARRAY['Chrome', 'Firefox', 'Safari', 'Examplebot'][%2$s %% 4 + 1], 100 + %2$s %% 37) AS %1$sagent,
        format('https://shop%%d.example.com/aisle/%%d/item%%d?%%s=spring',
          %2$s %% 11, %2$s %% 53, %2$s, IF(%2$s %% 5 = 0, 'utm_campaign', 'season')) AS %1$surl"""
        .formatted(prefix, number);
  }

  private static String event(String number) {
    return """
        format('{"kind":"view","device":{"os":"os%%d","width":%%d},"tags":["a","b"],"item":{"id":%%d,"name":"lot %%d"}}',
          %1$s %% 7, 320 + %1$s %% 1600, %1$s, %1$s %% 97)"""
        .formatted(number);
  }
}
