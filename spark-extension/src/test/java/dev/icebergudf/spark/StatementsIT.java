package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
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

  @Test
  void descriptionsHaveTheOwnerTagsAndDeprecation() {
    function("work.old(n:int) int")
        .doc("Adds one.")
        .property("owner", "finance")
        .property("tags", "tax,eu")
        .property("deprecated", "Use newer.")
        .is("n + 1");

    assertThat(warningsOf("DESCRIBE FUNCTION old")).isEmpty();
    assertRows("DESCRIBE FUNCTION old")
        .containsSequence("Owner: finance", "Tags: tax, eu", "Deprecated: Use newer.");
    assertRows(spark.catalog().listFunctions().toDF().where("name = 'old'").select("description"))
        .containsExactly("Adds one. [Owner: finance; Tags: tax, eu; Deprecated: Use newer.]");
  }

  @Test
  void eachQueryThatReachesADeprecatedFunctionWarnsOnce() {
    function("lib.old(n:int) int").property("deprecated", "Use\nnewer.").is("n + 1");
    function("lib.twice(n:int) int").is("old(n) * 2");
    function("lib.listed(n:int) table<a:int>").is("SELECT twice(n)");
    function("lib.gone() table<a:int>").property("deprecated", "true").is("SELECT 1");
    function("lib.fine(n:int) int").is("n");
    createStock();
    run("CREATE TEMPORARY VIEW olds AS SELECT $.lib.old(qty) a FROM $.lib.stock");

    for (String query :
        List.of(
            "SELECT lib.old(qty), lib.OLD(code) FROM lib.stock WHERE (SELECT lib.old(1)) > 0",
            "SELECT lib.twice(qty) FROM lib.stock",
            "SELECT lib.twice(code) FROM lib.stock -- Now its body comes from the cache.",
            "SELECT a FROM lib.stock, LATERAL lib.listed(qty)",
            "SELECT * FROM olds",
            "INSERT INTO lib.stock SELECT lib.old(1), 2")) {
      assertThat(warningsOf(query))
          .as(query)
          .containsExactly("The function lib.old is deprecated: Use\\nnewer.");
    }
    assertThat(warningsOf("SELECT * FROM lib.gone()"))
        .containsExactly("The function lib.gone is deprecated");
    assertThat(warningsOf("SELECT lib.fine(1)")).isEmpty();
  }

  /** The lines that the extension logs while a statement runs. */
  private List<String> warningsOf(String statement) {
    StringWriter log = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
    appender.start();
    Logger logger = (Logger) LogManager.getLogger("dev.icebergudf.spark.catalog.FunctionLookup");
    logger.addAppender(appender);
    try {
      sql(statement).collectAsList();
    } finally {
      logger.removeAppender(appender);
    }
    return log.toString().lines().toList();
  }
}
