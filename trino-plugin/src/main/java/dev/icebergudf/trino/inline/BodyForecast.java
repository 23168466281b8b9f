package dev.icebergudf.trino.inline;

import com.google.common.math.LongMath;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.sql.BodyParser;
import dev.icebergudf.trino.sql.CheckedBody;
import io.trino.spi.TrinoException;
import io.trino.spi.function.SchemaFunctionName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Counts from their texts alone how many bodies a call needs at the least. To find that out by
 * analyzing them takes long, since each loads its tables. It knows only the catalog's own
 * functions, and takes the smallest of a name's overloads.
 */
final class BodyForecast {
  private final CatalogSnapshot snapshot;
  private final Map<TrinoOverload, Long> known = new HashMap<>();

  BodyForecast(CatalogSnapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Zero for a scalar that holds no query at any depth, whose one body all its calls share. */
  long bodies(TrinoOverload overload) {
    Long counted = known.putIfAbsent(overload, 0L); // Recursion is refused elsewhere.
    if (counted != null || overload.unavailability().isPresent()) {
      return counted == null ? 0 : counted;
    }
    CheckedBody body = BodyParser.check(overload.overload());
    long callees =
        body.calls().stream()
            .mapToLong(name -> bodies(overload, name))
            .reduce(0, LongMath::saturatedAdd);
    long bodies = body.holdsQuery() || callees > 0 ? LongMath.saturatedAdd(callees, 1) : 0;
    known.put(overload, bodies);
    return bodies;
  }

  private long bodies(TrinoOverload caller, List<String> name) {
    String schema = name.size() == 1 ? caller.schemaName() : name.get(name.size() - 2);
    SchemaFunctionName callee = new SchemaFunctionName(schema, name.getLast());
    try {
      return (name.size() < 3 || isThisCatalog(name.getFirst())) && snapshot.lists(callee)
          ? snapshot.find(callee).stream().mapToLong(this::bodies).min().orElse(0)
          : 0;
    } catch (TrinoException e) {
      return 0; // The analysis reports what is wrong, if it gets that far.
    }
  }

  private boolean isThisCatalog(String name) {
    UdfCatalog catalog = snapshot.catalog();
    return name.equals(catalog.name()) || catalog.config().tableCatalog().equals(Optional.of(name));
  }
}
