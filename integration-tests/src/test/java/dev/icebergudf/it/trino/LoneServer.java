package dev.icebergudf.it.trino;

import static io.trino.testing.TestingSession.testSessionBuilder;

import com.google.common.base.Throwables;
import dev.icebergudf.testing.CatalogServer;
import io.trino.testing.StandaloneQueryRunner;
import java.util.Map;

/** A one-node Trino for a JVM of its own. It prints what a call gives without and with inlining. */
final class LoneServer {
  private LoneServer() {}

  public static void main(String[] args) {
    try (CatalogServer functions = new CatalogServer()) {
      functions.define("lone.next(n:int) int").is("n + 1");
      StandaloneQueryRunner runner = new StandaloneQueryRunner(testSessionBuilder().build());
      PluginDirectory.installIn(runner.getCoordinator());
      System.out.println("routines: " + call(runner, "routines", functions, false));
      System.out.println("udf: " + call(runner, "udf", functions, true));
    } catch (Exception e) {
      System.out.println(Throwables.getStackTraceAsString(e));
    } finally {
      System.exit(0);
    }
  }

  private static Object call(
      StandaloneQueryRunner runner, String catalog, CatalogServer functions, boolean inline) {
    try {
      runner.createCatalog(
          catalog,
          "iceberg_udf",
          Map.of("iceberg.rest-catalog.uri", functions.uri(), "iceberg-udf.inline", "" + inline));
      return runner.execute("SELECT " + catalog + ".lone.next(41)").getOnlyValue();
    } catch (RuntimeException e) {
      return e.getMessage();
    }
  }
}
