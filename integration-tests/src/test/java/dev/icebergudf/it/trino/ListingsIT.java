package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.FunctionDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Trino shows of the functions. */
@ExtendWith(Cluster.Shared.class)
class ListingsIT {
  private final Client admin;
  private final CatalogServer functions;

  ListingsIT(Cluster cluster) {
    admin = cluster.as("admin");
    functions = cluster.functions();
    functions
        .define("shelf.pad(s:string) string")
        .in("trino")
        .functionDoc("It's padded")
        .is("lpad(s, 3, '0') -- zeros")
        .or("(n:int) string")
        .is("rank() OVER ()");
    functions.define("shelf.pairs(n:int) table<a:int,b:string>").is("SELECT n, 'x'");
    functions.define("shelf.foreign() int").in("duckdb").is("1");
    functions.putJson("shelf.mangled", "{}");
    functions
        .define("attic.old(n:int) int")
        .functionDoc("Adds one.")
        .property("owner", "finance")
        .property("tags", "tax,eu")
        .property("deprecated", "Use newer.")
        .is("n + 1")
        .or("(n:string) string")
        .strict()
        .is("upper(n)");
    functions.define("attic.twice(n:int) int").is("old(n) * 2");
    functions.define("attic.fine(n:int) int").is("n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void everyListingHasTheOwnerTagsAndDeprecation(String catalog) {
    assertThat(admin.run("SHOW FUNCTIONS FROM %s.attic LIKE 'old'".formatted(catalog)))
        .hasSize(2)
        .allMatch(
            row ->
                row.endsWith("Adds one. [Owner: finance; Tags: tax, eu; Deprecated: Use newer.]]"));
    assertThat(admin.run("SHOW CREATE FUNCTION %s.attic.old".formatted(catalog)).getFirst())
        .contains("\n-- Owner: finance\n-- Tags: tax, eu\n-- Deprecated: Use newer.\n");
    assertThat(
            admin.row(
                """
                SELECT DISTINCT function_name, owner, tags, deprecated, deprecation_advice
                FROM %s.system.functions WHERE schema_name = 'attic' AND contains(tags, 'eu')
                """
                    .formatted(catalog)))
        .isEqualTo("[old, finance, [tax, eu], true, Use newer.]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aDeprecatedScalarWarnsAndRunsAsAnyOther(String catalog) {
    String calls =
        """
        SELECT $.old(pen), $.old(n => kilos), $.old(name), $.old(CAST(NULL AS varchar)), $.old(1)
        FROM animals WHERE $.old(pen) = 4
        """
            .replace("$", catalog + ".attic");
    String warning = "DEPRECATED_FUNCTION Use of deprecated function: %s.attic.old: Use newer.";

    assertThat(admin.row(calls)).isEqualTo("[4, null, NEWT, null, 2]");
    assertThat(admin.warnings(calls)).containsExactly(warning.formatted(catalog));
    assertThat(admin.warnings("SELECT %s.attic.fine(1)".formatted(catalog))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aDeprecatedScalarWarnsThroughAViewAndAnotherFunction(String catalog) {
    admin.run(
        "CREATE VIEW %s_attic AS SELECT %<s.attic.twice(pen) a FROM animals".formatted(catalog));
    String query = "SELECT sum(a) FROM %s_attic".formatted(catalog);

    assertThat(admin.row(query)).isEqualTo("[22]");
    assertThat(admin.warnings(query))
        .singleElement()
        .asString()
        .startsWith("DEPRECATED_FUNCTION")
        .contains("attic.old", "Use newer.");
    admin.run("DROP VIEW %s_attic".formatted(catalog));
  }

  @Test
  void aDeprecatedRoutineStaysVolatileAndCannotHideARecursion() {
    functions.define("cellar.coin() double").property("deprecated", "true").is("random()");
    functions.define("cellar.again(n:int) int").property("deprecated", "true").is("again(n)");

    assertThat(admin.row("SELECT count(DISTINCT routines.cellar.coin()) FROM animals"))
        .isEqualTo("[4]");
    assertThat(admin.failure("SELECT routines.cellar.again(1)")).containsIgnoringCase("recursive");
  }

  @Test
  void aTableFunctionWarnsIfItIsDeprecatedOrCallsOneThatIs() {
    functions
        .define("cellar.gone(n:int) table<a:int>")
        .property("deprecated", "true")
        .is("SELECT n");
    functions.define("cellar.listed(n:int) table<a:int>").is("SELECT attic.old(n)");

    assertThat(admin.warnings("SELECT a FROM animals, TABLE(udf.cellar.gone(pen))"))
        .containsExactly("DEPRECATED_FUNCTION Use of deprecated function: udf.cellar.gone");
    assertThat(admin.warnings("SELECT a FROM animals, TABLE(udf.cellar.listed(pen))"))
        .containsExactly(
            "DEPRECATED_FUNCTION Use of deprecated function: udf.attic.old: Use newer.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"old", "twice"})
  void aCallWarnsThoughTrinoDroppedTheWarningOfAnEarlierOne(String function) {
    String query =
        "SELECT udf.attic.%s(pen) FROM (SELECT pen FROM animals ORDER BY udf.attic.%<s(pen) LIMIT 1)";

    assertThat(admin.warnings(query.formatted(function))).hasSize(1);
  }

  @Test
  void noWarningTellsWhatASecureBodyCalls() {
    functions.define("cellar.sealed(n:int) int").secure().is("attic.twice(n)");

    assertThat(admin.warnings("SELECT udf.cellar.sealed(1)")).isEmpty();
    assertThat(admin.warnings("SELECT udf.cellar.sealed(1), udf.attic.twice(1)")).hasSize(1);
  }

  @Test
  void showFunctionsListsScalarsAndTableFunctions() {
    assertThat(admin.run("SHOW FUNCTIONS FROM udf.shelf LIKE 'pa%'"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[pad, varchar, integer, scalar, false, It's padded]"),
            row -> assertThat(row).isEqualTo("[pad, varchar, varchar, scalar, false, It's padded]"),
            row -> assertThat(row).startsWith("[pairs, row(").contains("integer, table"));
  }

  @Test
  void showCreateFunctionShowsEachOverloadAsWritten() {
    assertThat(admin.run("SHOW CREATE FUNCTION udf.shelf.pad"))
        .satisfiesExactly(
            row ->
                assertThat(row)
                    .isEqualTo(
                        """
                        [CREATE FUNCTION udf.shelf.pad(s varchar)
                        RETURNS varchar
                        COMMENT 'It''s padded'
                        NOT DETERMINISTIC
                        SECURITY INVOKER
                        -- Version 1, in dialects: trino
                        RETURN lpad(s, 3, '0') -- zeros]\
                        """),
            row -> assertThat(row).contains("pad(n integer)", "cannot hold a window"));
    assertThat(admin.row("SHOW CREATE FUNCTION udf.shelf.pairs"))
        .contains("RETURNS TABLE(\"a\" integer, \"b\" varchar)");
  }

  @Test
  void theSystemTableHasARowForEachOverload() {
    assertThat(
            admin.run(
                "SELECT * FROM udf.system.functions WHERE schema_name LIKE '%helf' ORDER BY 2, 4"))
        .satisfiesExactly(
            row -> assertThat(row).contains("foreign", "its dialects are duckdb"),
            row -> assertThat(row).contains("mangled, null", "invalid metadata"),
            row -> assertThat(row).contains("pad, scalar, n int", "cannot hold a window"),
            row ->
                assertThat(row)
                    .isEqualTo(
                        "[shelf, pad, scalar, s string, string, 1, trino, false, It's padded,"
                            + " null, null, [], false, null]"),
            row -> assertThat(row).contains("pairs, table, n int, table(a int, b string)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void anOverloadWithATypeThatWeDoNotKnowLeavesItsSiblingAlone(String catalog) {
    String json =
        FunctionMetadataParser.toJson(
            FunctionDraft.of("novel.f(n:int) int").is("n").or("(u:uuid) int").is("0").metadata());
    functions.putJson("novel.f", json.replace("\"uuid\"", "\"hologram\""));

    assertThat(admin.row("SELECT %s.novel.f(7)".formatted(catalog))).isEqualTo("[7]");
    assertThat(admin.run("SHOW FUNCTIONS FROM %s.novel".formatted(catalog))).hasSize(2);
    assertThat(admin.failure("SELECT %s.novel.f(uuid())".formatted(catalog))).contains("novel.f");
    assertThat(
            admin.row(
                "SELECT max(unavailable_reason) FROM %s.system.functions WHERE schema_name = 'novel'"
                    .formatted(catalog)))
        .contains("hologram");
  }

  @ParameterizedTest
  @CsvSource({
    "absent(), FUNCTION_NOT_FOUND",
    "\"foreign\"(), ICEBERG_UDF_MISSING_DIALECT",
    "mangled(), ICEBERG_UDF_INVALID_METADATA",
    "pad(1), ICEBERG_UDF_INVALID_BODY",
    "pairs(1), FUNCTION_NOT_FOUND"
  })
  void eachFailureHasItsCode(String call, String code) {
    assertThat(admin.failure("SELECT udf.shelf." + call)).startsWith(code + ":");
  }
}
