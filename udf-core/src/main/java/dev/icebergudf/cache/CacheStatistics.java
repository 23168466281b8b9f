package dev.icebergudf.cache;

/**
 * A cache's counters since it was made. Listings count as functions do.
 *
 * @param loads loads and listings asked of the catalog
 * @param failures those that failed or gave invalid metadata; a missing name is no failure
 * @param hits answers given with no request of their own
 * @param staleAnswers expired answers given because the catalog was unavailable
 * @param size the answers held now
 */
public record CacheStatistics(long loads, long failures, long hits, long staleAnswers, long size) {}
