package dev.icebergudf.spark;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Short names follow {@code SET PATH}, in the releases that have it. */
class SqlPathIT extends SparkFixture {
  @BeforeAll
  static void assumePaths() {
    assumeFalse(Stream.of("3.", "4.0.", "4.1.").anyMatch(VERSION::startsWith), "It needs SET PATH");
  }

  @BeforeEach
  void defineFunctions() {
    spark.conf().set("spark.sql.path.enabled", true);
    for (String namespace : new String[] {"lib", "work", "fin.eu"}) {
      function(namespace + ".home() string").is("'" + namespace + "'");
    }
  }

  @Test
  void aShortNameMeansTheFirstFunctionOnThePath() {
    function("lib.only_here() int").is("1");
    assertRows("SELECT home()").containsExactly("work");

    run("SET PATH = SYSTEM_PATH, $.lib, CURRENT_SCHEMA");
    assertRows("SELECT home(), work.home()").containsExactly("lib,work");

    run("SET PATH = SYSTEM_PATH, no_such.place, $.fin.eu, $.lib");
    assertRows("SELECT home(), only_here()").containsExactly("fin.eu,1");
    assertRows("DESCRIBE FUNCTION only_here").contains("Function: " + CATALOG + ".lib.only_here");
  }

  @Test
  void soDoesThatOfATableFunction() {
    function("lib.twice(n:int) table<n:int>").is("SELECT n * 2");
    run("SET PATH = DEFAULT_PATH, $.lib");
    assertRows("SELECT * FROM twice(2), TABLE(twice(3)), range(1)").containsExactly("4,6,0");
  }

  @Test
  void theCurrentNamespaceCountsOnlyOnThePath() {
    run("SET PATH = SYSTEM_PATH");
    assertRefused("SELECT home()").hasMessageContaining("UNRESOLVED_ROUTINE");

    spark.conf().set("spark.sql.path.enabled", false);
    assertRows("SELECT home()").containsExactly("work");
  }

  @Test
  void sparksOwnFunctionsHaveTheirPlacesOnThePath() {
    function("lib.abs(n:int) int").is("42");
    run(
        "CREATE TEMPORARY FUNCTION home() RETURNS STRING RETURN 'temporary'",
        "CREATE FUNCTION $.work.home() RETURNS STRING RETURN 'persistent'");

    run("SET PATH = system.builtin, system.session, $.lib");
    assertRows("SELECT ABS(-1), home()").containsExactly("1,temporary");
    run("SET PATH = system.builtin, $.lib, system.session");
    assertRows("SELECT abs(-1), home()").containsExactly("1,lib");
    run("SET PATH = system.session, $.lib, system.builtin");
    assertRows("SELECT abs(-1), home(), upper('a')").containsExactly("42,temporary,A");
    run("SET PATH = system.builtin, $.work, $.lib");
    assertRows("SELECT home()").containsExactly("persistent");
  }

  @Test
  void theCallersPathDoesNotReachIntoABody() {
    function("work.abs(n:int) int").is("42");
    function("lib.both_names() string").is("home() || abs(-1)");
    function("other.stray() string").is("home()");

    run("SET PATH = $.work, system.builtin");
    assertRows("SELECT lib.both_names()").containsExactly("lib1");
    assertRefused("SELECT other.stray()").hasMessageContaining("UNRESOLVED_ROUTINE");
  }

  @Test
  void aViewKeepsThePathThatItWasMadeWith() {
    function("other.through_view() table<home:string>").is("SELECT * FROM work.kept");
    run("SET PATH = SYSTEM_PATH, $.lib", "CREATE VIEW $.work.kept AS SELECT home() AS home");

    run("SET PATH = SYSTEM_PATH, $.fin.eu");
    assertRows("SELECT *, home() FROM $.work.kept").containsExactly("lib,fin.eu");
    assertRows("SELECT * FROM other.through_view()").containsExactly("lib");
  }
}
