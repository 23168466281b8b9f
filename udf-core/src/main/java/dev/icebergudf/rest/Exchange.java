package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.rest.http.RestOperation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One operation against a catalog whose config is known. It fails as {@link Session#get} does. */
record Exchange(RestOperation operation, Session session, Routes routes) {
  byte[] get(Optional<CatalogUser> user, String url) {
    return session.get(operation, user, url, Map.of());
  }

  byte[] getPage(Optional<CatalogUser> user, String url, Map<String, String> filter, String token) {
    Map<String, String> query = new HashMap<>(filter);
    query.put("pageToken", token);
    session.settings().pageSize().ifPresent(size -> query.put("pageSize", size.toString()));
    return session.get(operation, user, url, query);
  }
}
