package dev.icebergudf.testing;

import com.google.common.base.Stopwatch;
import java.net.ConnectException;
import java.time.Duration;

/** Waits for something that another thread or process will bring about. */
public final class Eventually {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Assertions that do not hold yet. */
  public interface Check {
    void run() throws Exception;
  }

  private Eventually() {}

  @SuppressWarnings("AssertionFailureIgnored") // The last failure is thrown.
  public static void eventually(Check check) throws Exception {
    Stopwatch waited = Stopwatch.createStarted();
    while (waited.elapsed().compareTo(PATIENCE) < 0) {
      try {
        check.run();
        return;
      } catch (AssertionError | ConnectException e) {
        Thread.sleep(20);
      }
    }
    check.run();
  }
}
