package dev.icebergudf.cache;

import dev.icebergudf.catalog.CatalogUser;
import java.util.Optional;

/** A question and who asks it. An empty user is the catalog's own identity. */
record CacheKey<T>(Optional<CatalogUser> user, Question<T> question) {}
