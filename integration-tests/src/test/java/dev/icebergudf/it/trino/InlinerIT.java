package dev.icebergudf.it.trino;

import static io.trino.testing.assertions.Assert.assertEventually;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trino.spi.Node;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trino.testing.TestingNodeManager;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The inliner is safe to have in a server. */
@ExtendWith(Cluster.Shared.class)
class InlinerIT {
  @TempDir private Path folder;

  @Test
  void itIsInstalledOnceForAnyNumberOfCatalogs(Cluster cluster) throws JMException {
    cluster.functions().define("once.next(n:int) int").is("n + 1");
    cluster.addCatalog("second", Map.of());
    cluster.addCatalog("third", Map.of());
    assertThat(cluster.as("admin").row("SELECT second.once.next(third.once.next(1))"))
        .isEqualTo("[3]");
    assertThat(liveObjects())
        .containsPattern(": +1 +\\d+ +dev.icebergudf.trino.inliner.weave.Weaver\\b");
  }

  @Test
  void theConnectorKeepsNothingOfAFinishedQuery(Cluster cluster) throws JMException {
    cluster.functions().define("once.rows(n:int) table<n:int>").is("SELECT n");
    cluster.functions().define("once.same(n:int) int").is("n");
    cluster.as("admin").run("SELECT udf.once.same(n) FROM TABLE(udf.once.\"rows\"(1))");
    // Trino ends a query's transaction a moment after the client has its last row.
    assertEventually(
        () ->
            assertThat(liveObjects())
                .contains("UdfConnector")
                .doesNotContainPattern("(?m)\\.(InlinedQuery|InlinedOverload)$"));
  }

  @Test
  void itRefusesAnotherTrino() throws IOException {
    ConnectorFactory factory = PluginDirectory.load().getConnectorFactories().iterator().next();
    ConnectorContext context =
        new ConnectorContext() {
          @Override
          public Node getCurrentNode() {
            return TestingNodeManager.create().getCurrentNode();
          }

          @Override
          public String getSpiVersion() {
            return "999";
          }
        };
    Map<String, String> settings = Map.of("iceberg.rest-catalog.uri", "http://127.0.0.1:1");
    assertThatThrownBy(() -> factory.create("udf", settings, context))
        .hasMessageContainingAll("Trino 483", "Trino 999", "iceberg-udf.inline=false");
  }

  @Test
  @Tag("slow")
  void whereAttachingIsForbiddenItRunsAsAJavaAgent() throws Exception {
    assertThat(runServer("-javaagent:" + PluginDirectory.INLINER))
        .contains("routines: 42", "udf: 42");
  }

  @Test
  @Tag("slow")
  void whereAttachingIsForbiddenOnlyRoutinesStartWithoutTheAgent() throws Exception {
    assertThat(runServer())
        .contains("routines: 42", "udf: Catalog udf cannot start", "-javaagent:", "inline=false");
  }

  /** The output of {@link LoneServer}, in a JVM that refuses to load an agent once it runs. */
  private String runServer(String... options) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            "-XX:-EnableDynamicAgentLoading",
            "-XX:TieredStopAtLevel=1",
            "--add-modules=jdk.incubator.vector",
            "-Dproject.root=" + System.getProperty("project.root"),
            "-cp",
            System.getProperty("java.class.path"),
            LoneServer.class.getName()));
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(5, MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return Files.readString(output);
  }

  private static String liveObjects() throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
  }
}
