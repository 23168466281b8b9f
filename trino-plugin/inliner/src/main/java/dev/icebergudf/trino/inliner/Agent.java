package dev.icebergudf.trino.inliner;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.FunctionCatalogs;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.inliner.internals.Internals;
import dev.icebergudf.trino.inliner.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The entry point, by {@code -javaagent} or by attachment. Loading the agent changes nothing: the
 * engine is advised only when a catalog that inlines starts on a coordinator.
 */
public final class Agent implements Inliner {
  private static @Nullable Agent loaded;

  private final Instrumentation instrumentation;
  private boolean installed;

  private Agent(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Called by the JVM for {@code -javaagent}. */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    agentmain(arguments, instrumentation);
  }

  /** Called by the JVM on attachment. */
  public static synchronized void agentmain(
      @Nullable String arguments, Instrumentation instrumentation) {
    if (loaded == null) {
      loaded = new Agent(instrumentation);
    }
  }

  /** Called by the connector. It is null until the JVM has loaded this jar as an agent. */
  public static synchronized @Nullable Inliner loaded() {
    return loaded;
  }

  @Override
  public @Nullable String version() {
    return Agent.class.getPackage().getImplementationVersion();
  }

  @Override
  public synchronized void install(Class<?> callee) {
    CalleeLookup.checkContract(callee);
    if (!installed) {
      Internals.check();
      Weaver.install(instrumentation);
      installed = true;
    }
  }

  @Override
  public Runnable register(String catalog, Optional<String> tableCatalog) {
    return FunctionCatalogs.register(catalog, tableCatalog);
  }
}
