package dev.icebergudf.it.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.it.HttpText;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.server.http.BearerTokens;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;

/** Plants a word in secure bodies, and searches for it in all that an ordinary user can fetch. */
class PlantedSecretIT {
  private static final String SECRET = "cardamom";
  private static final List<String> FUNCTIONS = List.of("salted", "failing", "looked_up", "around");

  @OnBothEngines
  void noEngineNoServerAndNoCommandShowsIt(Session sql, @TempDir Path folder) throws Exception {
    sql.define("safe.salted(s:string) long").secure().is("length(reverse(s || 'cardamom'))");
    sql.define("safe.failing(s:string) int").secure().is("CAST(s || 'cardamom' AS int)");
    sql.define("safe.looked_up(s:string) long")
        .secure()
        .is("SELECT count(*) FROM shop.items WHERE name IN (s, 'cardamom')");
    sql.define("safe.around(s:string) long").is("salted(s) + 1");

    List<String> seen = new ArrayList<>(fromEngine(sql));
    if (sql.isTrino()) {
      sql.assertRows("SELECT udf.safe.around('ab')", "[[11]]");
      seen.addAll(fromTrinosRecords(sql));
    }
    seen.addAll(fromServerAndCommands(sql.platform().store(), folder));

    assertThat(seen).noneMatch(text -> text.contains(SECRET));
  }

  private static List<String> fromEngine(Session sql) {
    String namespace = sql.choose("udf.safe", "lake.safe");
    List<String> explains =
        sql.isTrino()
            ? List.of("", "EXPLAIN", "EXPLAIN (FORMAT JSON)", "EXPLAIN ANALYZE VERBOSE")
            : List.of("", "EXPLAIN EXTENDED", "EXPLAIN CODEGEN");
    List<String> statements = new ArrayList<>(List.of("SHOW FUNCTIONS IN " + namespace));
    for (String function : FUNCTIONS) {
      String name = namespace + "." + function;
      statements.add(sql.choose("SHOW CREATE FUNCTION ", "DESCRIBE FUNCTION EXTENDED ") + name);
      explains.forEach(
          explain ->
              statements.add("%s SELECT %s(name) FROM lake.shop.items".formatted(explain, name)));
    }
    if (sql.isTrino()) {
      statements.add("SELECT * FROM udf.system.functions WHERE schema_name = 'safe'");
    } else {
      sql.assertFails(
          "SET `spark.sql.catalog.lake.udf.allow-secure-inlining` = true", "udf.locked");
    }
    List<Result> answers = statements.stream().map(sql::attempt).toList();
    // A statement that failed for another reason would prove nothing.
    assertThat(answers)
        .filteredOn(Result.Failure.class::isInstance)
        .allMatch(failure -> failure.toString().contains("secure"));
    return answers.stream().map(Result::toString).toList();
  }

  private static List<String> fromTrinosRecords(Session sql)
      throws IOException, InterruptedException {
    List<List<Object>> queries =
        sql.run(
                """
                SELECT http_uri || '/v1/query/' || query_id, user
                FROM system.runtime.nodes, system.runtime.queries
                WHERE coordinator AND query LIKE '%udf.safe.%'""")
            .rows();
    List<String> records = new ArrayList<>();
    for (List<Object> query : queries) {
      URI uri = URI.create(query.getFirst().toString());
      records.add(HttpText.get(uri, "X-Trino-User", query.getLast().toString()).text());
    }
    assertThat(records).anyMatch(json -> json.contains("$trino_sql_iceberg_udf_"));
    return records;
  }

  private static List<String> fromServerAndCommands(Path store, Path folder)
      throws IOException, InterruptedException {
    Path tokens = Files.writeString(folder.resolve("tokens"), "engine secure\nanalyst\n");
    ServerOptions options =
        new ServerOptions(
            "127.0.0.1",
            0,
            BearerTokens.read(tokens),
            Optional.empty(),
            /* servesEmptyStore= */ false,
            Duration.ZERO,
            line -> {});
    List<String> seen = new ArrayList<>();
    try (FunctionServer server = FunctionServer.start(store, options)) {
      URI functions = server.uri().resolve("/v1/namespaces/safe/functions");
      assertThat(HttpText.get(URI.create(functions + "/salted"), "Authorization", "Bearer engine"))
          .extracting(HttpText::text)
          .asString()
          .contains(SECRET);
      List<URI> routes = new ArrayList<>(List.of(functions, server.uri().resolve("/metrics")));
      FUNCTIONS.forEach(function -> routes.add(URI.create(functions + "/" + function)));
      String show = "show safe.salted --json --uri " + server.uri() + " --property token=";
      seen.add(command((show + "analyst --reveal").split(" ")));
      seen.add(command((show + "engine").split(" ")));
      seen.add(command("history", "safe.salted", "--store", store.toString()));
      assertThat(seen).allMatch(text -> text.contains("secure") || text.contains("publish"));
      assertThat(seen.getFirst()).contains("only a token marked secure");
      for (URI route : routes) {
        seen.add(HttpText.get(route, "Authorization", "Bearer analyst").text());
      }
    }
    return seen;
  }

  /** In a process of its own, since this one has the Iceberg that Trino was built with. */
  private static String command(String... arguments) throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path jar = Path.of(System.getProperty("project.root"), "udf-cli", "target", "udf-cli.jar");
    List<String> command = new ArrayList<>(List.of(java.toString(), "-jar", jar.toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isIn(0, 1);
    return output;
  }
}
