package dev.icebergudf.trino.system;

import dev.icebergudf.cache.FunctionCache;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows a cache's counters in JMX, as {@code dev.icebergudf:type=FunctionCache,name=<catalog>}. */
public record CacheMonitor(String catalog, FunctionCache cache) implements FunctionCacheMXBean {
  private static final Logger LOG = LoggerFactory.getLogger(CacheMonitor.class);

  /** A catalog that is dropped and made again is shut down after its successor has started. */
  private static final Map<String, CacheMonitor> OWNERS = new HashMap<>();

  public static CacheMonitor register(String catalog, FunctionCache cache) {
    CacheMonitor monitor = new CacheMonitor(catalog, cache);
    synchronized (OWNERS) {
      OWNERS.put(catalog, monitor);
      monitor.setRegistered(true);
    }
    return monitor;
  }

  public void unregister() {
    synchronized (OWNERS) {
      if (OWNERS.remove(catalog, this)) {
        setRegistered(false);
      }
    }
  }

  private void setRegistered(boolean registered) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    try {
      String value = catalog.matches("[\\w.-]+") ? catalog : ObjectName.quote(catalog);
      ObjectName name = new ObjectName("dev.icebergudf:type=FunctionCache,name=" + value);
      if (server.isRegistered(name)) {
        server.unregisterMBean(name);
      }
      if (registered) {
        server.registerMBean(this, name);
      }
    } catch (JMException e) {
      LOG.warn("Catalog {}: could not update its JMX registration", catalog, e);
    }
  }

  @Override
  public long getLoads() {
    return cache.statistics().loads();
  }

  @Override
  public long getFailures() {
    return cache.statistics().failures();
  }

  @Override
  public long getHits() {
    return cache.statistics().hits();
  }

  @Override
  public long getStaleAnswers() {
    return cache.statistics().staleAnswers();
  }

  @Override
  public long getSize() {
    return cache.statistics().size();
  }
}
