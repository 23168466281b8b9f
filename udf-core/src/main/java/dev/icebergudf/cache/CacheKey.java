package dev.icebergudf.cache;

import dev.icebergudf.catalog.CatalogUser;
import java.util.Optional;

/** A lookup and who makes it. An empty user is the catalog's own identity. */
record CacheKey<T>(Optional<CatalogUser> user, Lookup<T> lookup) {}
