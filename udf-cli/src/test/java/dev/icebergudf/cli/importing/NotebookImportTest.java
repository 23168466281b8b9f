package dev.icebergudf.cli.importing;

import static dev.icebergudf.sandbox.sql.Dialect.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotebookImportTest {
  private static final String NOT_CONSTANT =
      " is not taken: Python works out its text as it runs; pass it to spark.sql as one constant";

  private Imports imports;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    imports = new Imports(new Workspace(folder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void readsTheCellsOfANotebookInSql(String lineEnd) throws IOException {
    imports.take(
        SPARK,
        "shop.sql",
        "\uFEFF"
            + """
        -- Databricks notebook source
        -- MAGIC %md
        -- MAGIC Write `CREATE FUNCTION prose(x INT)`; it's easy.

        -- COMMAND ----------

        USE CATALOG main;
        USE SCHEMA shop

        -- COMMAND ----------

        -- DBTITLE 1,Tax
        CREATE OR REPLACE FUNCTION tax(net DOUBLE) RETURNS DOUBLE
        RETURN net * 0.19

        -- COMMAND ----------

        SELECT tax(10)

        -- COMMAND ----------

        -- MAGIC %sql CREATE FUNCTION gross(net DOUBLE) RETURNS DOUBLE
        -- MAGIC
        -- MAGIC RETURN net + main.shop.tax(net)

        -- COMMAND ----------

        -- MAGIC %python
        -- MAGIC spark.sql("CREATE FUNCTION one() RETURNS INT RETURN 1")

        -- COMMAND ----------

        USE CATALOG ${target};
        CREATE TEMPORARY FUNCTION two() RETURNS INT RETURN 2
        """
                .replace("\n", lineEnd));

    assertThat(imports.names())
        .containsExactly("default.two", "shop.gross", "shop.one", "shop.tax");
    assertThat(imports.body(SPARK, "shop.tax")).isEqualTo("net * 0.19");
    assertThat(imports.body(SPARK, "shop.gross")).isEqualTo("net + `shop`.`tax`(net)");
    assertThat(imports.said()).isEmpty();
    assertThat(imports.report().otherStatements()).isEqualTo(1);
  }

  @Test
  void namesEachFunctionThatItCannotRead() throws IOException {
    imports.take(
        SPARK,
        "masks.py",
        """
        # Databricks notebook source
        # MAGIC %run ./setup

        # COMMAND ----------

        spark.sql(f"USE SCHEMA {schema}")
        spark.sql(f"CREATE FUNCTION {catalog}.hr.mask(s STRING) RETURNS STRING RETURN '*'")
        spark.sql("CREATE FUNCTION hr.cap(n INT) RETURNS INT RETURN least(n, %d)" % limit)
        ddl = 'CREATE FUNCTION hr.later() RETURNS INT RETURN 1'
        spark.sql("CREATE OR REPLACE FUNCTION " + name + "() RETURNS INT RETURN 1")
        # spark.sql("CREATE FUNCTION hr.old() RETURNS INT RETURN 1")
        print("Create function done")

        # COMMAND ----------

        # MAGIC %scala
        # MAGIC spark.sql("CREATE FUNCTION hr.typed() RETURNS INT RETURN 1")

        # COMMAND ----------

        # MAGIC %sql
        # MAGIC SELECT 1 -- CREATE FUNCTION hr.remark()
        # MAGIC CREATE FUNCTION hr.run_on() RETURNS INT RETURN 1;
        # MAGIC CREATE FUNCTION ${catalog}.hr.widget() RETURNS INT RETURN 1;
        # MAGIC GRANT EXECUTE ON FUNCTION hr.mask TO analysts
        """);

    assertThat(imports.said())
        .containsExactly(
            "2: a statement that starts with %RUN is not taken: it runs another notebook; give that one as a file too",
            "6: a statement that starts with USE SCHEMA" + NOT_CONSTANT,
            "7: {catalog}.hr.mask" + NOT_CONSTANT,
            "8: hr.cap" + NOT_CONSTANT,
            "9: hr.later" + NOT_CONSTANT,
            "10: a function" + NOT_CONSTANT,
            "17: hr.typed is not taken: it stands in a %scala cell",
            "23: hr.run_on is not taken: it stands inside a statement that starts with SELECT 1; end each statement with a semicolon",
            "24: ${catalog}.hr.widget is not taken: " + SparkReader.VARIABLE,
            "25: a statement that starts with GRANT EXECUTE is not taken: it is no CREATE FUNCTION");
    assertThat(imports.report().functionsNotTaken()).isEqualTo(7);
    assertThat(imports.report().otherStatements()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
    "$F '\\\\\\\\d' || '\\d' || '\\x41\\101\\u0041'"   | '\\\\d' || '\\d' || 'AAA'
    r"$F '\\\\d\\t'"                               | '\\\\d\\t'
    f"$F '{{a}}'"                                | '{a}'
    '$F \\'#\\' ' "|| \\"it's\\"",                | '#' || "it's"
    \"""$F "a" \"""                              | "a"
    """)
  void readsAStringAsPythonDoes(String argument, String body) throws IOException {
    imports.take(
        SPARK,
        "job.py",
        "spark.sql(  # it's one\n"
            + argument.replace("$F", "CREATE FUNCTION f() RETURNS STRING RETURN")
            + "\n)");

    assertThat(imports.body(SPARK, "default.f")).isEqualTo(body);
  }

  @Test
  void followsSettingsAndNotesABlockOfPython() throws IOException {
    String text =
        imports
            .take(
                SPARK,
                "job.py",
                """
        spark.conf.set("spark.sql.ansi.enabled", False)
        if fresh:
            spark.sql(\"""
                CREATE FUNCTION f(x INT) RETURNS DOUBLE
                RETURN 1 / x
            \""")
        """)
            .get(0)
            .text();

    assertThat(text).contains("spark.sql.ansi.enabled: 'false'");
    assertThat(imports.said())
        .containsExactly(
            "4: default.f: it stands in a block of Python, and is read as if that block ran");
  }

  @Test
  void warnsOfAMistypedDefinitionAndNotOfAQuery() throws IOException {
    imports.take(
        SPARK,
        "cells.sql",
        """
        CRAETE FUNCTION f() RETURNS INT RETURN 1;
        --\u00A0COMMAND\u00A0----------
        --\u00A0MAGIC\u00A0%sql DESCRIBE FUNCTION f; SELECT f()
        """);

    assertThat(imports.said()).singleElement().asString().contains("CRAETE FUNCTION is not taken");
    assertThat(imports.report().otherStatements()).isEqualTo(3);
  }

  @Test
  void refusesANotebookInJson() {
    assertThatThrownBy(() -> imports.take(SPARK, "shop.ipynb", "{}"))
        .hasMessageContaining("export the notebook as a source file");
  }
}
