package dev.icebergudf.cli.importing;

import static dev.icebergudf.sandbox.sql.Dialect.TRINO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text that a block folds into. An integration test compares its answers with Trino's. */
class BlockFolderTest {
  private Imports imports;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    imports = new Imports(new Workspace(folder));
  }

  @Test
  void writesEachReturnAsABranch() throws IOException {
    fold(
        "varchar",
        """
        -- Bands of weight.
        DECLARE kilos double DEFAULT x / 1000e0;
        IF x IS NULL THEN RETURN NULL; END IF;
        CASE WHEN kilos < 1 THEN RETURN 'letter'; WHEN kilos < 30 THEN RETURN 'parcel'; END CASE;
        RETURN 'freight';
        """);

    assertThat(imports.body(TRINO, "default.f"))
        .isEqualTo(
            """
        CASE
          WHEN x IS NULL THEN NULL
          WHEN CAST(x / 1000e0 AS double) < 1 THEN 'letter'
          WHEN CAST(x / 1000e0 AS double) < 30 THEN 'parcel'
          ELSE 'freight'
        END\
        """);
    assertThat(imports.said())
        .singleElement()
        .asString()
        .contains("not at all if it is never read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    int     | DECLARE a int DEFAULT 1; IF x > 0 THEN SET a = x; END IF; RETURN 2 * a; | 2 * CASE WHEN x > 0 THEN x ELSE 1 END
    int     | SET x = -1; RETURN -x;                                                  | -(-1)
    boolean | DECLARE b boolean DEFAULT (x > 0); SET b = b OR x < -9; RETURN (NOT b); | (NOT ((x > 0) OR x < -9))
    int     | CASE x + 1 WHEN 1 THEN RETURN 5; END CASE; RETURN 6;                    | CASE WHEN (x + 1) = 1 THEN 5 ELSE 6 END
    double  | IF x > 0 THEN RETURN x; END IF; RETURN REAL '1';                        | CASE WHEN x > 0 THEN CAST(x AS double) ELSE CAST(REAL '1' AS double) END
    int     | IF x > 0 THEN IF 9 / x > 1 THEN RETURN 1; END IF; END IF; RETURN 2;     | CASE WHEN CASE WHEN x > 0 THEN 9 / x > 1 END THEN 1 ELSE 2 END
    int     | DECLARE a int; IF x < 0 THEN SET a = fail('no'); END IF; RETURN x;      | CASE WHEN x < 0 THEN fail('no') ELSE x END
    int     | DECLARE a int DEFAULT x; RETURN transform(ARRAY[1], x -> x + a)[1];     | transform(ARRAY[1], x_ -> x_ + x)[1]
    int     | DECLARE a int DEFAULT x; RETURN transform(ARRAY[a], a -> a + 1)[1];     | transform(ARRAY[x], a -> a + 1)[1]
    int     | DECLARE a int DEFAULT random(x); RETURN a + random(x);                  | CAST(random(x) AS integer) + random(x)
    """)
  void folds(String result, String block, String expected) throws IOException {
    fold(result, block);

    assertThat(imports.body(TRINO, "default.f")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    LOOP RETURN 1; END LOOP; RETURN 2;                                        | has a loop
    IF x > 0 THEN RETURN 1; END IF;                                           | does not end in a RETURN
    SET y = 1; RETURN x;                                                      | it sets y, which is not declared
    DECLARE a int DEFAULT random(9); RETURN a - a;                            | not deterministic more than once
    DECLARE a int DEFAULT random(9); RETURN transform(ARRAY[1], e -> a)[1];   | not deterministic more than once
    DECLARE a int; IF random() < 1 THEN SET a = 1; SET x = 2; END IF; RETURN a + x; | not deterministic more than once
    """)
  void refusesWhatNoExpressionMeans(String block, String why) throws IOException {
    fold("int", block);

    assertThat(imports.said()).singleElement().asString().contains("default.f is not taken", why);
  }

  @Test
  void refusesABlockThatWouldBeHuge() throws IOException {
    fold("int", "SET x = x + x;".repeat(900) + "RETURN x;");
    assertThat(imports.said())
        .singleElement()
        .asString()
        .contains("the limit of 20,000 characters");

    fold("int", "SET x = 1;".repeat(1001) + "RETURN x;");
    assertThat(imports.said()).singleElement().asString().contains("the limit of 1,000 statements");
  }

  @Test
  void growsLinearlyWithReturnsThatAreNested() throws IOException {
    fold("int", "IF x > 0 THEN IF x > 1 THEN RETURN 1; END IF; END IF;".repeat(200) + "RETURN 2;");

    assertThat(imports.body(TRINO, "default.f").lines()).hasSize(203);
  }

  private void fold(String result, String block) throws IOException {
    imports.take(
        TRINO,
        "in.sql",
        "CREATE FUNCTION f(x int) RETURNS %s BEGIN\n%s\nEND".formatted(result, block));
  }
}
