package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** What a session's own objects and settings do, and do not do, to a call. */
class SessionIT extends SparkFixture {
  @Test
  void aBodySeesNoTemporaryViewOrVariable() {
    createStock();
    function("lib.codes() table<code:int>").is("SELECT code FROM stock");
    function("lib.peek() table<code:int>").is("SELECT code FROM mine");
    function("lib.leak() int").is("secret");
    run(
        "CREATE TEMP VIEW stock AS SELECT 99 AS code",
        "CREATE TEMP VIEW mine AS SELECT 99 AS code",
        "DECLARE secret = 7");

    assertRows("SELECT * FROM lib.codes()").containsExactlyInAnyOrder("1", "2");
    assertRefused("SELECT * FROM lib.peek()").hasMessageContainingAll("lib.peek", "mine");
    assertRefused("SELECT lib.leak()").hasMessageContainingAll("lib.leak", "secret");
  }

  @Test
  void aBodySeesNoTemporaryFunctionEvenOfABuiltInsName() {
    function("lib.mark(s:string) string").is("concat(s, '!')");
    function("lib.shout(s:string) string").is("mark(upper(s))");
    UDF1<String, String> impostor = text -> "impostor";
    spark.udf().register("mark", impostor, DataTypes.StringType);
    spark.udf().register("upper", impostor, DataTypes.StringType);

    assertRows("SELECT lib.shout('a'), mark('a')").containsExactly("A!,impostor");
  }

  @Test
  void viewsOfSparksOwnFollowTheirVariablesAndFunctions() {
    function("lib.one(n:int) table<n:int>").is("SELECT n");
    function("lib.next(n:int) int").is("n + 1");
    run(
        "DECLARE v = 1",
        "USE $.lib",
        "CREATE TEMP VIEW temporary_one AS SELECT next(n) FROM one(v)",
        "CREATE VIEW spark_catalog.default.stored AS SELECT next(n) AS n FROM one(5)",
        "USE $.work",
        "SET VAR v = 2");

    assertRows("SELECT * FROM temporary_one").containsExactly("3");
    assertRows("SELECT * FROM spark_catalog.default.stored").containsExactly("6");
  }

  @Test
  void theCallersTimeZoneAndAnsiSettingApplyToACachedBody() {
    function("lib.hour_of(t:timestamptz) int").is("hour(t)");
    function("lib.number(s:string) int").is("CAST(s AS int)");
    String query = "SELECT lib.hour_of(TIMESTAMP '2025-01-01 00:00:00Z')";

    run("SET TIME ZONE 'UTC'");
    assertRows(query).containsExactly("0");
    assertThatThrownBy(() -> sql("SELECT lib.number('x')").collectAsList())
        .hasMessageContaining("CAST_INVALID_INPUT");
    run("SET TIME ZONE 'Asia/Tokyo'", "SET spark.sql.ansi.enabled = false");
    assertRows(query + ", lib.number('x')").containsExactly("9,null");
  }

  @Test
  void theCallersParserSettingsDoNotChangeHowABodyReads() {
    function("lib.quoted(Word:string) string").is("concat(\"<\", WORD, '${spark.app.name}')");
    run("SET spark.sql.caseSensitive = true", "SET spark.sql.ansi.doubleQuotedIdentifiers = true");

    assertRows("SELECT lib.quoted('a')").containsExactly("<a${spark.app.name}");
  }

  @Test
  void sessionsMadeFromASessionCallFunctionsToo() {
    function("lib.one() table<n:int>").is("SELECT 1");
    SparkSession other = spark.newSession();
    other.conf().set("spark.sql.catalog.spark_catalog.udf.uri", server.uri());

    assertRows(other.sql("SELECT * FROM spark_catalog.lib.one()")).containsExactly("1");
  }
}
