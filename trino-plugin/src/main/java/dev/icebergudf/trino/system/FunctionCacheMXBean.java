package dev.icebergudf.trino.system;

/** A catalog's counters since it started. Listings count as functions do. */
public interface FunctionCacheMXBean {
  /** Loads asked of the function catalog. */
  long getLoads();

  /** Loads that failed, or gave invalid metadata. */
  long getFailures();

  /** Answers given without a request. */
  long getHits();

  /** Expired answers given because the function catalog was unavailable. */
  long getStaleAnswers();

  /** Answers held now. */
  long getSize();
}
