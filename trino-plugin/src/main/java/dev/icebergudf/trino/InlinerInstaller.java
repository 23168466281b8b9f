package dev.icebergudf.trino;

import static com.google.common.base.Preconditions.checkState;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import com.google.common.base.Throwables;
import io.trino.spi.TrinoException;
import java.io.File;
import java.net.URISyntaxException;
import java.util.Objects;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the inliner's jar as an agent, beside the engine's own classes, and has it advise them. The
 * call is by reflection, since the plugin's class loader cannot link against that copy.
 */
final class InlinerInstaller {
  private static final Logger LOG = LoggerFactory.getLogger(InlinerInstaller.class);

  private static final String TRINO_VERSION = "483";
  private static final String AGENT = "dev.icebergudf.trino.inliner.Agent";

  private InlinerInstaller() {}

  /** Installs the inliner unless it is installed, or says why not and what to do. */
  static synchronized void install(String catalog, String trinoVersion) {
    if (!trinoVersion.equals(TRINO_VERSION)) {
      throw refusal(
          catalog,
          "its inliner is made for Trino %s, and this is Trino %s. Install the release of iceberg-udf for this Trino"
              .formatted(TRINO_VERSION, trinoVersion),
          null);
    }
    try {
      if (!installIfLoaded()) {
        ByteBuddyAgent.attach(agentJar(), String.valueOf(ProcessHandle.current().pid()));
        checkState(installIfLoaded(), "the agent did not start");
      }
    } catch (ReflectiveOperationException
        | URISyntaxException
        | RuntimeException
        | LinkageError e) {
      throw refusal(
          catalog,
          "its inliner could not be installed (%s). Add -javaagent: with the path of the plugin's trino-inliner.jar to the coordinator's jvm.config"
              .formatted(Throwables.getRootCause(e)),
          e);
    }
    LOG.info("Catalog {}: the inliner is installed in Trino's analyzer and planner", catalog);
  }

  private static boolean installIfLoaded() throws ReflectiveOperationException {
    ClassLoader server = ClassLoader.getSystemClassLoader();
    if (server.getResource(AGENT.replace('.', '/') + ".class") == null) {
      return false;
    }
    Class<?> agent = Class.forName(AGENT, true, server);
    String agentVersion = agent.getPackage().getImplementationVersion();
    String pluginVersion = InlinerInstaller.class.getPackage().getImplementationVersion();
    checkState(
        Objects.equals(agentVersion, pluginVersion),
        "the agent is of release %s, and the plugin of release %s",
        agentVersion,
        pluginVersion);
    return (boolean) agent.getMethod("install").invoke(null);
  }

  private static File agentJar() throws ClassNotFoundException, URISyntaxException {
    Class<?> unused = Class.forName(AGENT, false, InlinerInstaller.class.getClassLoader());
    return new File(unused.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static TrinoException refusal(String catalog, String why, @Nullable Throwable cause) {
    return new TrinoException(
        CONFIGURATION_INVALID,
        "Catalog %s cannot start: %s, or set iceberg-udf.inline=false to run scalars as routines, without table functions"
            .formatted(catalog, why),
        cause);
  }
}
