package dev.icebergudf.cache;

import com.google.common.base.Ticker;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.LetterCase;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one object that an engine holds for a catalog. It asks nothing of the catalog until a query
 * needs a function, and is safe for concurrent use.
 *
 * <pre>{@code
 * var cache = new FunctionCache("lake", RestFunctionCatalog.create(properties), settings);
 * QueryFunctions functions = cache.newQuery();
 * Optional<LoadedFunction> vat = functions.find(FunctionIdentifier.parse("fin.vat"));
 * }</pre>
 */
public final class FunctionCache implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FunctionCache.class);

  /** In characters of metadata and names. */
  private static final long CAPACITY = 32L << 20;

  private final String name;
  private final FunctionCatalog catalog;
  private final CacheSettings settings;
  private final AnswerCache answers;

  /**
   * Makes an empty cache.
   *
   * @param name the catalog's name in the engine, for logs and messages
   * @param catalog where functions come from; it is closed with the cache
   * @param settings how long answers are kept
   */
  public FunctionCache(String name, FunctionCatalog catalog, CacheSettings settings) {
    this(name, catalog, settings, Ticker.systemTicker(), CAPACITY);
  }

  FunctionCache(
      String name, FunctionCatalog catalog, CacheSettings settings, Ticker ticker, long capacity) {
    this.name = name;
    this.catalog = catalog;
    this.settings = settings;
    this.answers = new AnswerCache(name, catalog, settings, ticker, capacity);
  }

  /** A view for one query, read with the catalog's own credentials. It is cheap to make. */
  public QueryFunctions newQuery() {
    return newQuery(Optional.empty());
  }

  /** A view for one query, read as a user. Nothing loaded for one user is given to another. */
  public QueryFunctions newQuery(CatalogUser user) {
    return newQuery(Optional.of(user));
  }

  private QueryFunctions newQuery(Optional<CatalogUser> user) {
    return new QueryFunctions(name, new QueryAnswers(name, answers, user, settings.maxWait()));
  }

  /** Forgets everything, for every user. Running queries keep what they have seen. */
  public void invalidateAll() {
    answers.invalidate(key -> true);
    LOG.info("Catalog {}: dropped the cache, at {}", name, statistics());
  }

  /** Forgets a function in any letter case, and the listings that lead to it, for every user. */
  public void invalidate(FunctionIdentifier identifier) {
    answers.invalidate(key -> leadsTo(key.lookup(), identifier));
    LOG.info("Catalog {}: dropped function {} from the cache", name, identifier);
  }

  /** The counters as they are now. */
  public CacheStatistics statistics() {
    return answers.statistics();
  }

  @Override
  public void close() {
    LOG.info("Catalog {}: closing, at {}", name, statistics());
    answers.close();
    catalog.close();
  }

  private static boolean leadsTo(Lookup<?> lookup, FunctionIdentifier identifier) {
    if (lookup instanceof Lookup.Load load) {
      return LetterCase.matches(load.identifier().levels(), identifier.levels());
    }
    if (lookup instanceof Lookup.Functions functions) {
      return LetterCase.matches(functions.namespace(), identifier.namespace());
    }
    return true;
  }
}
