package dev.icebergudf.cache;

import com.google.common.base.Ticker;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.testing.CatalogServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real client and server behind a cache whose clock the test moves. */
@Timeout(120)
abstract class CacheFixture {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  final FunctionIdentifier vat = server.put("fin.vat", "19");

  private final AtomicLong now = new AtomicLong();
  private final List<FunctionCache> caches = new ArrayList<>();

  FunctionCache cache() {
    return cache(Map.of());
  }

  FunctionCache cache(Map<String, String> settings) {
    return cache(server.client("rest.auth.type", "oauth2"), settings, 1 << 20);
  }

  FunctionCache cache(FunctionCatalog catalog, Map<String, String> settings, long capacity) {
    Ticker ticker =
        new Ticker() {
          @Override
          public long read() {
            return now.get();
          }
        };
    FunctionCache cache =
        new FunctionCache("lake", catalog, CacheSettings.from(settings), ticker, capacity);
    caches.add(cache);
    return cache;
  }

  void passSeconds(int seconds) {
    now.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
  }

  /** Answers with a 5xx that the client does not wait to retry. */
  void failAt(String path) {
    server.on(path, exchange -> exchange.reply(507, ""));
  }

  static String sql(LoadedFunction function) {
    return FunctionMetadataParser.toJson(function.metadata())
        .replaceAll(".*\"sql\":\"([^\"]*)\".*", "$1");
  }

  static CatalogUser user(String name) {
    return new CatalogUser(name, Map.of("token", name), Map.of());
  }

  @AfterEach
  void closeCaches() {
    caches.forEach(FunctionCache::close);
  }
}
