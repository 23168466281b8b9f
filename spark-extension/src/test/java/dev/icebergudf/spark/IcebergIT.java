package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls beside Iceberg's own extensions, tables and views. */
@EnabledIfSystemProperty(named = "test.iceberg", matches = "true")
class IcebergIT extends SparkFixture {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void viewsAndIcebergsOwnSyntaxWorkInEitherOrderOfExtensions(boolean icebergFirst) {
    openSession(icebergFirst ? List.of(ICEBERGS, OURS) : List.of(OURS, ICEBERGS));
    function("lib.next(n:int) int").is("n + 1");
    function("lib.one(n:int) table<n:int>").is("SELECT n");
    createStock();
    run(
        "CREATE VIEW v AS SELECT lake.lib.next(1) AS a, n FROM lake.lib.one(5)",
        "ALTER TABLE lib.stock WRITE ORDERED BY code",
        "CALL lake.system.rewrite_data_files(table => 'lib.stock', strategy => 'sort', sort_order => 'qty')");

    assertRows("SELECT * FROM v").containsExactly("2,5");
  }

  @Test
  void shortNamesInAViewStartFromItsOwnNamespace() {
    function("lib.rate() int").is("1");
    function("lib.one() table<n:int>").is("SELECT 1");
    function("work.rate() int").is("2");
    function("work.one() table<n:int>").is("SELECT 2");
    run("USE lib", "CREATE VIEW v AS SELECT n FROM one() WHERE rate() = 1", "USE work");

    assertRows("SELECT * FROM lib.v").containsExactly("1");
  }

  @Test
  void aBodyReadsTheViewInItsOwnNamespace() {
    function("lib.read() table<n:int>").is("SELECT n FROM v");
    run("CREATE VIEW lib.v AS SELECT 1 AS n", "CREATE VIEW work.v AS SELECT 2 AS n");

    assertRows("SELECT * FROM lib.read()").containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"copy-on-write", "merge-on-read"})
  void scalarsWithSubqueriesStandInUpdateDeleteAndMerge(String mode) {
    createStock();
    function("lib.qty(wanted:int) int").is("(SELECT max(qty) FROM stock WHERE code = wanted)");
    run(
        """
        CREATE TABLE t TBLPROPERTIES ('write.update.mode' = '%1$s', 'write.delete.mode' = '%1$s',
          'write.merge.mode' = '%1$s') AS SELECT * FROM lib.stock"""
            .formatted(mode),
        "UPDATE t SET qty = lib.qty(code + 1) WHERE lib.qty(code) = 40",
        "DELETE FROM t WHERE lib.qty(code) = 70",
        """
        MERGE INTO t USING lib.stock s ON lib.qty(t.code) = s.qty
        WHEN MATCHED AND lib.qty(s.code) = 40 THEN UPDATE SET qty = t.qty + 2
        WHEN NOT MATCHED THEN INSERT (code, qty) VALUES (s.code, lib.qty(s.code) + 1)""");

    assertRows("SELECT * FROM t").containsExactlyInAnyOrder("1,72", "2,71");
  }

  @Test
  void filtersReachTheScanThroughStrictCallsAndComputedArguments() {
    createStock();
    function("lib.same(n:int) int").strict().is("n");
    function("lib.near(n:long, middle:long) boolean")
        .strict()
        .is("n > middle - 5 AND n < middle + 5");
    function("lib.both(n:int, s:string) boolean").is("n = 2 AND s <> '' AND s <> '-'");

    assertThat(scan("lib.same(qty) = 70")).contains("qty = 70");
    assertThat(scan("lib.near(qty, length(concat(repeat('x', 30), repeat('y', 40))))"))
        .contains("qty > 65", "qty < 75");
    assertThat(scan("lib.both(code, hex(qty))")).contains("code = 2");
  }

  private String scan(String filter) {
    String plan = plan("SELECT * FROM lib.stock WHERE " + filter);
    return plan.substring(plan.indexOf("BatchScan"));
  }
}
