package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.BodyForecast;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.sql.BodyParser;
import dev.icebergudf.trino.sql.CheckedBody;
import io.trino.spi.TrinoException;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Optional;

/** Reads bodies with Trino's parser. It knows only the catalog's own functions. */
final class TrinoForecast extends BodyForecast {
  private final CatalogSnapshot snapshot;
  private final UdfCatalog catalog;

  TrinoForecast(CatalogSnapshot snapshot) {
    this.snapshot = snapshot;
    this.catalog = snapshot.catalog();
  }

  @Override
  protected Optional<Outline> outline(Overload overload) {
    if (catalog.availability().obstacle(overload).isPresent()) {
      return Optional.empty();
    }
    CheckedBody body = BodyParser.check(overload);
    return Optional.of(new Outline(body.holdsQuery(), body.calls()));
  }

  /** Asks the namespace's listing first, so that a built-in's name costs no request. */
  @Override
  protected List<Overload> find(Overload caller, List<String> name) {
    String schema =
        name.size() == 1
            ? SpiRelease.schemaName(catalog.nameOf(caller.identifier()))
            : name.get(name.size() - 2);
    SchemaFunctionName callee = new SchemaFunctionName(schema, name.getLast());
    try {
      return (name.size() < 3 || isThisCatalog(name.getFirst())) && snapshot.lists(callee)
          ? snapshot.find(callee).stream().map(TrinoOverload::overload).toList()
          : List.of();
    } catch (TrinoException e) {
      return List.of();
    }
  }

  private boolean isThisCatalog(String name) {
    return name.equals(catalog.name()) || catalog.config().tableCatalog().equals(Optional.of(name));
  }
}
