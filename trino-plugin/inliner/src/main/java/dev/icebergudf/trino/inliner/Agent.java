package dev.icebergudf.trino.inliner;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * The entry point, by {@code -javaagent} or by attachment. Loading the agent changes nothing: the
 * engine is advised only when a catalog that inlines starts on a coordinator.
 */
public final class Agent {
  private static @Nullable Instrumentation instrumentation;
  private static boolean installed;

  private Agent() {}

  /** Called by the JVM for {@code -javaagent}. */
  public static void premain(@Nullable String arguments, Instrumentation given) {
    agentmain(arguments, given);
  }

  /** Called by the JVM on attachment. */
  public static synchronized void agentmain(@Nullable String arguments, Instrumentation given) {
    instrumentation = given;
  }

  /**
   * Advises the engine, unless that is done already.
   *
   * @return false if this jar has not been loaded as an agent yet
   */
  public static synchronized boolean install() {
    if (instrumentation != null && !installed) {
      Weaver.install(instrumentation);
      installed = true;
    }
    return installed;
  }
}
