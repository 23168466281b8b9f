package dev.icebergudf.sandbox;

import io.airlift.units.Duration;
import io.trino.client.ClientSession;
import io.trino.client.StatementClient;
import java.net.URI;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Trino keeps no session: each statement reports its changes, which the client then repeats. */
record TrinoSession(ClientSession settings) {
  static TrinoSession open(URI server) {
    return new TrinoSession(
        ClientSession.builder()
            .server(server)
            .user(Optional.of("analyst"))
            .source("iceberg-udf")
            .timeZone(ZoneId.of("UTC"))
            // The server is our own child, so a request that fails is not worth sending again.
            .clientRequestTimeout(Duration.succinctNanos(0))
            .build());
  }

  TrinoSession after(StatementClient statement) {
    ClientSession.Builder next = ClientSession.builder(settings);
    statement.getSetCatalog().ifPresent(next::catalog);
    statement.getSetSchema().ifPresent(next::schema);
    statement.getSetPath().ifPresent(next::path);
    next.properties(
        changed(
            settings.getProperties(),
            statement.getSetSessionProperties(),
            statement.getResetSessionProperties()));
    next.preparedStatements(
        changed(
            settings.getPreparedStatements(),
            statement.getAddedPreparedStatements(),
            statement.getDeallocatedPreparedStatements()));
    return new TrinoSession(next.build());
  }

  private static Map<String, String> changed(
      Map<String, String> entries, Map<String, String> added, Set<String> removed) {
    Map<String, String> result = new HashMap<>(entries);
    result.putAll(added);
    result.keySet().removeAll(removed);
    return result;
  }
}
