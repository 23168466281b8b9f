package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** SHOW FUNCTIONS, DESCRIBE FUNCTION, REFRESH FUNCTION and {@code spark.catalog}. */
class StatementsIT extends SparkFixture {
  @Test
  void showListsCatalogFunctionsBesideSparksOwn() {
    function("lib.next(n:int) int").is("n + 1");
    function("lib.none() table<n:int>").is("SELECT 1 WHERE false");
    function("only_here.zero() int").is("0");

    assertRows("SHOW USER FUNCTIONS IN lib")
        .containsExactly(CATALOG + ".lib.next", CATALOG + ".lib.none");
    assertRows("SHOW USER FUNCTIONS IN $.lib LIKE 'ne*'").containsExactly(CATALOG + ".lib.next");
    assertRows("SHOW USER FUNCTIONS IN only_here").containsExactly(CATALOG + ".only_here.zero");
    run("USE lib");
    assertRows("SHOW FUNCTIONS").contains("abs", CATALOG + ".lib.next");
    assertRows("SHOW SYSTEM FUNCTIONS").contains("abs").doesNotContain(CATALOG + ".lib.next");
  }

  @Test
  void describeShowsTheBodyWhenExtendedAndSaysWhyAnOverloadIsUnavailable() {
    function("lib.next(n:int) int").doc("Adds one").is("n + 1");
    function("lib.late(t:time) boolean").is("true");

    assertRows("DESCRIBE FUNCTION lib.next")
        .contains("Doc: Adds one")
        .doesNotContain("Body: n + 1");
    assertRows("DESCRIBE FUNCTION EXTENDED lib.NEXT").contains("Body: n + 1");
    assertRows("DESCRIBE FUNCTION lib.late")
        .last()
        .asString()
        .contains("Unavailable", "no type for time");
  }

  @Test
  void refreshBringsInAChangeToAFunctionThatAnotherCalls() {
    configure("udf.cache-ttl", "1h");
    function("lib.rate() int").is("1");
    function("lib.fee(n:int) int").is("n * rate()");
    assertRows("SELECT lib.fee(10)").containsExactly("10");

    function("lib.rate() int").is("2");
    assertRows("SELECT lib.fee(10)").containsExactly("10");
    run("REFRESH FUNCTION lib.rate");
    assertRows("SELECT lib.fee(10)").containsExactly("20");
  }

  @Test
  void theCatalogApiKnowsCatalogFunctionsAndSurvivesABrokenOne() {
    function("work.next(n:int) int").doc("Adds one").is("n + 1");
    server.putJson("work.broken", "{}");

    assertThat(spark.catalog().functionExists(CATALOG + ".work.next")).isTrue();
    assertThat(spark.catalog().functionExists(CATALOG + ".work.absent")).isFalse();
    assertRows(spark.catalog().listFunctions().toDF().where("NOT isTemporary").select("name"))
        .containsExactly("broken", "next");
  }
}
