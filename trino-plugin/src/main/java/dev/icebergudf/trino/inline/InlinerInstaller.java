package dev.icebergudf.trino.inline;

import static com.google.common.base.Preconditions.checkState;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import com.google.common.base.Throwables;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.ContractProxy;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.shim.PluginBuild;
import io.trino.spi.TrinoException;
import java.io.File;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.Optional;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the inliner's jar as an agent, beside the engine's own classes, and has it advise them. The
 * plugin's class loader cannot link against that copy of the jar, so calls go through a {@link
 * ContractProxy}.
 */
final class InlinerInstaller {
  private static final Logger LOG = LoggerFactory.getLogger(InlinerInstaller.class);

  /** By name, since a build on the SPI alone has only the contract of the inliner. */
  private static final String AGENT = "dev.icebergudf.trino.inliner.Agent";

  private InlinerInstaller() {}

  /** Installs the inliner unless it is installed, or says why not and what to do. */
  static synchronized Inliner install(String catalog) {
    boolean attached = false;
    try {
      Inliner inliner = loadAgent();
      String version = InlinerInstaller.class.getPackage().getImplementationVersion();
      checkState(
          Objects.equals(inliner.version(), version),
          "the agent is of release %s, and the plugin of release %s",
          inliner.version(),
          version);
      attached = true;
      inliner.install(Callee.class);
      LOG.info("Catalog {}: the inliner is installed in Trino's analyzer and planner", catalog);
      return inliner;
    } catch (ReflectiveOperationException
        | URISyntaxException
        | RuntimeException
        | LinkageError e) {
      Throwable cause = Throwables.getRootCause(e);
      String cure =
          attached
              ? "This Trino may be a fork that differs from release "
                  + PluginBuild.CURRENT.trinoVersion()
                  + ": build the zip against its own jars with bin/release --trino-home FOLDER"
              : "Add -javaagent: with the path of the plugin's trino-inliner.jar to the"
                  + " coordinator's jvm.config";
      throw new TrinoException(
          CONFIGURATION_INVALID,
          "Catalog %s cannot start: its inliner could not be installed (%s). %s, or set iceberg-udf.inline=false to run scalars as routines, without table functions"
              .formatted(catalog, cause, cure),
          e);
    }
  }

  private static Inliner loadAgent() throws ReflectiveOperationException, URISyntaxException {
    if (loadedAgent().isEmpty()) {
      File jar =
          new File(Inliner.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      ByteBuddyAgent.attach(jar, String.valueOf(ProcessHandle.current().pid()));
    }
    return loadedAgent()
        .map(new ContractProxy<>(Inliner.class)::reflect)
        .orElseThrow(() -> new IllegalStateException("the agent did not start"));
  }

  private static Optional<Object> loadedAgent() throws ReflectiveOperationException {
    ClassLoader server = ClassLoader.getSystemClassLoader();
    return server.getResource(AGENT.replace('.', '/') + ".class") == null
        ? Optional.empty()
        : Optional.ofNullable(Class.forName(AGENT, true, server).getMethod("loaded").invoke(null));
  }
}
