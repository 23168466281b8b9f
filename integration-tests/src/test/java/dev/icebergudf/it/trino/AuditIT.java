package dev.icebergudf.it.trino;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.icebergudf.testing.CatalogServer;
import io.trino.execution.QueryInfo;
import io.trino.spi.eventlistener.QueryMetadata;
import io.trino.spi.eventlistener.RoutineInfo;
import io.trino.spi.eventlistener.TableInfo;
import io.trino.spi.eventlistener.ViewReferenceInfo;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Trino's events, the query's record that they are built from, and the log tell of calls. */
@ExtendWith(Cluster.Shared.class)
class AuditIT {
  private final CatalogServer functions;
  private final Client admin;

  AuditIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("audit.tidy(s:string) string").is("lower(s)");
    functions.define("audit.tidier(s:string) string").is("tidy(s) || '!'");
    functions
        .define("audit.named(s:string) table<pen:int>")
        .is("SELECT pen FROM zoo.animals WHERE name = s");
    functions.define("audit.pen_of(s:string) int").is("SELECT max(pen) FROM TABLE(named(s))");
  }

  @Test
  void everyFunctionThatRanIsListed() {
    assertThat(admin.info("SELECT udf.audit.tidier(name) FROM animals").getRoutines())
        .map(RoutineInfo::getRoutine)
        .contains("tidier", "tidy", "lower");
    assertThat(
            admin.info("SELECT * FROM TABLE(udf.audit.named(udf.audit.tidier('A')))").getRoutines())
        .map(RoutineInfo::getRoutine)
        .contains("named", "tidier", "tidy");
    assertThat(admin.info("SELECT udf.audit.pen_of('emu')").getRoutines())
        .map(RoutineInfo::getRoutine)
        .contains("pen_of", "named", "max");
  }

  @Test
  void aTableIsListedAsReachedThroughTheFunctions() {
    List<TableInfo> tables = admin.info("SELECT udf.audit.pen_of('emu')").getReferencedTables();

    assertThat(tables).map(TableInfo::getTable).containsExactly("animals");
    assertThat(tables.getFirst().isDirectlyReferenced()).isFalse();
    assertThat(tables.getFirst().getReferenceChain())
        .containsExactly(
            new ViewReferenceInfo("udf", "audit", "named"),
            new ViewReferenceInfo("udf", "audit", "pen_of"));
  }

  @Test
  void anEventListenerHearsOfBoth(Cluster cluster) {
    String sql =
        "SELECT udf.audit.pen_of(udf.audit.tidy(name)) AS heard FROM (VALUES 'EMU') t(name)";
    CompletableFuture<QueryMetadata> heard = new CompletableFuture<>();
    cluster.onCompletion(
        event -> {
          if (event.getMetadata().getQuery().equals(sql)) {
            heard.complete(event.getMetadata());
          }
        });
    admin.run(sql);

    QueryMetadata query = heard.orTimeout(1, MINUTES).join();
    assertThat(query.getRoutines())
        .map(RoutineInfo::getRoutine)
        .contains("pen_of", "named", "tidy");
    assertThat(query.getTables())
        .map(TableInfo::getTable, TableInfo::isDirectlyReferenced)
        .containsExactly(tuple("animals", false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "udf.audit.top_weight() AS n",
        "* FROM TABLE(udf.audit.weights())",
        "w.kilos FROM TABLE(udf.audit.weights()) w",
        "n FROM TABLE(udf.audit.weights()) w(n)"
      })
  void aStoredColumnIsTracedThroughACall(String select) {
    functions.define("audit.weights() table<kilos:int>").is("SELECT kilos FROM zoo.animals");
    functions.define("audit.top_weight() int").is("SELECT max(kilos) FROM zoo.animals");

    QueryInfo query = admin.info("CREATE OR REPLACE TABLE traced AS SELECT " + select);

    assertThat(
            query
                .getOutput()
                .orElseThrow()
                .getColumns()
                .orElseThrow()
                .getFirst()
                .getSourceColumns())
        .map(source -> source.getColumnName())
        .containsExactly("kilos");
  }

  @Test
  void theLogHasEachVersionOnce() {
    List<String> lines = new CopyOnWriteArrayList<>();
    Logger log = Logger.getLogger("dev.icebergudf.calls");
    Handler handler =
        new Handler() {
          @Override
          public void publish(LogRecord line) {
            lines.add(line.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    log.addHandler(handler);
    try {
      QueryInfo query = admin.info("SELECT udf.audit.tidier('a'), udf.audit.tidier('b')");

      assertThat(lines)
          .containsExactly(
              "Query "
                  + query.getQueryId()
                  + " uses udf.audit.tidier(s string), version 1, dialect trino",
              "Query "
                  + query.getQueryId()
                  + " uses udf.audit.tidy(s string), version 1, dialect trino");
    } finally {
      log.removeHandler(handler);
    }
  }
}
