package dev.icebergudf.trino.catalog;

import com.google.common.base.CharMatcher;
import dev.icebergudf.resolve.Overload;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the server's log which version of each overload a query uses, once for each. */
public final class CallLog {
  /** Operators know this name, so it does not follow the class. */
  private static final Logger LOG = LoggerFactory.getLogger("dev.icebergudf.calls");

  private final String queryId;
  private final Set<Overload> logged = ConcurrentHashMap.newKeySet();

  public CallLog(String queryId) {
    this.queryId = queryId;
  }

  public void uses(Overload overload) {
    if (logged.add(overload)) {
      LOG.info(
          "Query {} uses {}",
          queryId,
          CharMatcher.javaIsoControl().replaceFrom(overload.toString(), ' '));
    }
  }
}
