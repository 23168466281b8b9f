package dev.icebergudf.it.rules;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Each use of Trino's SPI, in a real server of any release. The tests that are tagged {@code
 * routines} are all that a zip on the SPI alone must pass.
 */
@Tag("slow")
@Tag("routines")
class WithoutInlinerIT {
  private Session trino;

  @RegisterExtension
  final BeforeEachCallback findTrino =
      context -> {
        trino = Platform.of(context).sessions().getFirst();
        assumeTrue(trino.isTrino(), "Spark has no routines");
      };

  @Test
  void scalarsRunOnAWorkerAndCallEachOther() {
    trino.define("plain.twice(n:int) int").is("n * 2").or("(s:string) string").is("s || s");
    trino.define("plain.nested.or_zero(n:int) int").strict().is("coalesce(plain.twice(n), 0)");
    trino.assertRows(
        """
        SELECT routines.plain.twice(name), routines."plain.nested".or_zero(stock)
        FROM lake.shop.items WHERE routines.plain.twice(id) > 4 ORDER BY id""",
        "[[geargear, 24], [cogcog, null]]");
  }

  /** Before Trino 481, a routine takes {@code x_1} for {@code x}. */
  @Test
  void eachParameterIsReadWhateverItsName() {
    trino.define("plain.first(x_1:int,x:int) int").is("x_1");
    trino
        .define("plain.digits(x_1:int,x:int,größe:int,_y:int) list<int>")
        .is(
            "transform(ARRAY[5], udfp0 -> x_1 * 10000 + x * 1000 + \"größe\" * 100 + _y * 10 + udfp0)");
    trino
        .define("plain.shadowed(x:int) list<int>")
        .is("transform(ARRAY[5], x -> x * 10 + shadowed.x)");

    trino.assertRows(
        "SELECT routines.plain.first(1, 2), routines.plain.digits(1, 2, 3, 4), routines.plain.shadowed(1)",
        "[[1, [12345], [51]]]");
  }

  @Test
  void argumentsCanBeNamed() {
    assumeFalse(trino.isTrinoBefore(482), "It names a scalar's argument");
    trino.define("plain.minus(a:int,b:int) int").is("a - b");
    trino.assertRows("SELECT routines.plain.minus(b => 1, a => 5)", "[[4]]");
  }

  @Test
  void aDeprecatedScalarRuns() {
    trino.define("plain.old(n:int) int").property("deprecated", "Use twice.").is("n + n");
    trino.assertRows(
        "SELECT routines.plain.old(id) FROM lake.shop.items ORDER BY id", "[[2], [4], [6], [8]]");
  }

  @Test
  void whatNeedsTheInlinerIsRefusedByName() {
    trino.define("plain.one_row() table<n:int>").is("SELECT 1");
    trino.define("plain.largest() int").is("SELECT max(n) FROM (VALUES 1, 2) t(n)");
    trino.define("plain.hidden() string").secure().is("'planted'");

    trino.assertFails("SELECT * FROM TABLE(routines.plain.one_row())", "one_row");
    trino.assertFails("SELECT routines.plain.largest()", "largest", "holds a query");
    trino
        .assertFails("SELECT routines.plain.hidden()", "hidden", "secure")
        .doesNotContain("planted");
  }

  @Test
  void aBrokenOverloadCostsOnlyItsCallers() {
    trino
        .define("plain.half(n:int) int")
        .is("n / 2")
        .or("(s:string) int")
        .is("s +* 1")
        .or("(a:int,g:geometry(srid:3857)) int")
        .is("a");
    trino.assertRows("SELECT routines.plain.half(4)", "[[2]]");
    trino.assertFails("SELECT routines.plain.half('a')", "half(s string)");
    trino.assertFails("SELECT routines.plain.half(1, 2)", "half", "geometry");
  }

  @Test
  void functionsAreListedAndShown() {
    trino.define("listed.next(n:int) int").property("tags", "a").doc("Adds one.").is("n + 1");
    trino.define("listed.one_row() table<n:int>").is("SELECT 1");
    trino.run("CALL routines.system.flush_cache()");

    trino.assertOutput("SHOW SCHEMAS FROM routines").contains("[listed]");
    trino.assertOutput("SHOW FUNCTIONS FROM routines.listed").contains("Adds one.", "one_row");
    trino.assertOutput("SHOW CREATE FUNCTION routines.listed.next").contains("RETURN n + 1");
    trino.assertRows(
        """
        SELECT function_name, tags, unavailable_reason IS NULL FROM routines.system.functions
        WHERE schema_name = 'listed' ORDER BY 1""",
        "[[next, [a], true], [one_row, [], false]]");
  }
}
