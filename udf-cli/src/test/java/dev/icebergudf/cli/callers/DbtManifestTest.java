package dev.icebergudf.cli.callers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbtManifestTest {
  private static final String MANIFEST =
      """
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
                    "adapter_type": "%s"},
       "nodes": {%s},
       "macros": {
         "macro.shop.audit": {"name": "audit", "macro_sql": "{{ inner() }}",
                              "depends_on": {"macros": ["macro.shop.inner", "macro.dbt.log"]}},
         "macro.shop.inner": {"name": "inner", "macro_sql": "SELECT fin.vat(1)"}},
       "disabled": {"model.shop.off": [{"compiled_code": "SELECT fin.vat(1)"}]}}
      """;

  private Searches searches;

  @BeforeEach
  void setUp(@TempDir Path root) throws IOException {
    searches = Searches.in(root);
  }

  @Test
  void searchesWhatIsCompiledAndNamesWhatIsNot() throws IOException {
    assertThat(
            find(
                "trino",
                """
                "model.shop.a": {"raw_code": "SELECT {{ inner() }}", "meta": {"weight": NaN},
                                 "compiled_code": "SELECT 1,\\r\\nlake.fin.vat(1)"},
                "model.shop.bare": {"schema": "hr", "compiled_code": "SELECT vat(1)"},
                "model.shop.old": {"compiled_sql": "SELECT fin.vat(1)"},
                "model.shop.words": {"description": "fin.vat(1)", "compiled_code": "SELECT 'fin.vat(1)'"},
                "model.shop.python": {"language": "python", "compiled_code": "spark.sql('SELECT fin.vat(1)')"},
                "model.shop.raw": {"raw_code": "SELECT {{ inner() }}", "compiled_code": null},
                "seed.shop.rates": {"resource_type": "seed"}
                """))
        .containsExactly(
            "model.shop.a calls lake.fin.vat",
            "model.shop.bare may call fin.vat: it names no schema",
            "model.shop.old calls fin.vat",
            "model.shop.python calls fin.vat",
            "unread model.shop.raw: it is not compiled; run dbt compile on the whole project");
  }

  @Test
  void readsInTheAdaptersDialect() throws IOException {
    String node = "\"model.shop.a\": {\"compiled_code\": \"SELECT `fin`.vat(1)\"}";

    assertThat(find("trino", node))
        .singleElement()
        .asString()
        .startsWith("unread model.shop.a: Trino");
    assertThat(find("databricks", node)).containsExactly("model.shop.a calls fin.vat");
    assertThat(find("other", node)).containsExactly("model.shop.a calls fin.vat");
  }

  @Test
  void searchesHooksAsFarAsTheyAreKnown() throws IOException {
    assertThat(
            find(
                "trino",
                """
                "a": {"compiled_code": "", "config": {"pre-hook": [{"sql": "UPDATE t SET a = fin.vat(a)"}]}},
                "b": {"compiled_code": "", "config": {"post-hook": [{"sql": "{{ shop.audit() }}"}]}},
                "c": {"compiled_code": "", "config": {"post-hook": [{"sql": "ANALYZE {{ this }}"}]}}
                """))
        .containsExactly("a calls fin.vat", "unread b: dbt compiles its hook only as it runs it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                    | is not a dbt manifest
          []                                                    | is not a dbt manifest
          {"nodes": []}                                         | is not a dbt manifest
          {"metadata": {"dbt_schema_version": "/catalog/v1"}}   | is not a dbt manifest
          {"nodes": {"a": {"compiled_code": "SELECT             | manifest.json:1: cannot be read as JSON
          """)
  void refusesAnyOtherFile(String text, String message) throws IOException {
    DbtManifest manifest = new DbtManifest(searches.write("manifest.json", text));

    assertThatThrownBy(() -> searches.find("fin.vat", manifest)).hasMessageContaining(message);
  }

  @Test
  void refusesAFilePastTheLimitWithoutReadingIt() throws IOException {
    Path file = searches.write("manifest.json", "");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((2L << 30) + 1);
    }

    assertThatThrownBy(() -> new DbtManifest(file)).hasMessageEndingWith("at most 2 GiB");
  }

  private List<String> find(String adapter, String nodes) throws IOException {
    Path file = searches.write("manifest.json", "\uFEFF" + MANIFEST.formatted(adapter, nodes));
    return searches.find("fin.vat", new DbtManifest(file));
  }
}
