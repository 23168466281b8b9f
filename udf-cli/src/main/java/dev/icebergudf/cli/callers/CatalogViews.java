package dev.icebergudf.cli.callers;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.rest.RestViewCatalog;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.store.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.view.SQLViewRepresentation;
import org.apache.iceberg.view.ViewVersion;

/** The current version of each view of an Iceberg REST catalog, in namespaces at any depth. */
public final class CatalogViews implements QuerySource {
  private static final int MAX_NAMESPACES = 10_000;
  private static final int MAX_VIEWS = 100_000;

  /** One view may fail so. Past this many, the catalog is down, and each would cost its retries. */
  private static final int MAX_OUTAGES = 32;

  /** How many requests are made side by side before their answers are looked at. */
  private static final int BATCH = 64;

  private record View(List<String> namespace, String name) {
    Caller caller() {
      return new Caller(Caller.Kind.VIEW, new FunctionIdentifier(namespace, name).toString());
    }
  }

  private final Map<String, String> properties;
  private final String uri;

  /** Takes Iceberg's catalog properties. */
  public CatalogViews(Map<String, String> properties) {
    this.properties = properties;
    this.uri = requireNonNull(properties.get(CatalogProperties.URI));
  }

  @Override
  public String read(Sink sink) throws IOException {
    try (RestViewCatalog catalog = new RestViewCatalog(properties)) {
      return QuerySource.count(new Reading(catalog, sink).read(), "view");
    } catch (FunctionCatalogException e) {
      throw new IOException("Cannot search the views of " + uri + ": " + e.getMessage(), e);
    }
  }

  /** One pass over the catalog. */
  private final class Reading {
    private final RestViewCatalog catalog;
    private final Sink sink;
    private final AtomicInteger outages = new AtomicInteger();

    /** What the threads that make the requests could not read, in an order that does not vary. */
    private final Set<Unread> failures =
        new ConcurrentSkipListSet<>(Comparator.comparing(Unread::what));

    Reading(RestViewCatalog catalog, Sink sink) {
      this.catalog = catalog;
      this.sink = sink;
    }

    /** Returns how many views it read. */
    int read() throws IOException {
      if (!catalog.supportsViews()) {
        sink.unread(new Unread("the views of " + uri, "its config advertises no route to them"));
        return 0;
      }
      int read = 0;
      for (List<View> batch : Lists.partition(views(), BATCH)) {
        List<Optional<ViewVersion>> versions = Parallel.map(batch, this::load);
        for (int i = 0; i < batch.size(); i++) {
          if (versions.get(i).isPresent()) {
            search(batch.get(i).caller(), versions.get(i).get());
            read++;
          }
        }
      }
      failures.forEach(sink::unread);
      return read;
    }

    private List<View> views() throws IOException {
      Set<List<String>> namespaces = new LinkedHashSet<>(catalog.listNamespaces(List.of()));
      if (namespaces.isEmpty()) {
        sink.unread(new Unread("the views of " + uri, "it lists no namespace"));
      }
      List<View> views = new ArrayList<>();
      for (int listed = 0; listed < namespaces.size(); ) {
        checkLimit(namespaces.size(), MAX_NAMESPACES, "namespace");
        List<List<String>> batch = namespaces.stream().skip(listed).limit(BATCH).toList();
        listed += batch.size();
        Parallel.map(batch, this::namespacesIn).forEach(namespaces::addAll);
        Parallel.map(batch, this::viewsIn).forEach(views::addAll);
        checkLimit(views.size(), MAX_VIEWS, "view");
      }
      return views;
    }

    private List<List<String>> namespacesIn(List<String> parent) {
      return ask(
              "the namespaces in " + DottedNames.format(parent),
              () -> catalog.listNamespaces(parent))
          .orElse(List.of());
    }

    private List<View> viewsIn(List<String> namespace) {
      return ask(
              "the views in " + DottedNames.format(namespace), () -> catalog.listViews(namespace))
          .orElse(List.of())
          .stream()
          .map(name -> new View(namespace, name))
          .toList();
    }

    private Optional<ViewVersion> load(View view) {
      return ask(view.caller(), () -> catalog.loadView(view.namespace(), view.name()));
    }

    private <T> Optional<T> ask(Object what, Supplier<T> request) {
      try {
        return Optional.of(request.get());
      } catch (FunctionCatalogException e) {
        if (e instanceof CatalogUnavailableException && outages.incrementAndGet() > MAX_OUTAGES) {
          throw e;
        }
        failures.add(new Unread(what, String.valueOf(e.getMessage())));
        return Optional.empty();
      }
    }

    private void search(Caller view, ViewVersion version) {
      List<SQLViewRepresentation> texts =
          Lists.newArrayList(
              Iterables.filter(version.representations(), SQLViewRepresentation.class));
      if (texts.isEmpty()) {
        sink.unread(new Unread(view, "it has no SQL"));
      }
      for (SQLViewRepresentation text : texts) {
        Optional<Dialect> dialect = Dialect.named(text.dialect());
        if (dialect.isPresent()) {
          sink.accept(
              Query.of(view, text.sql(), List.of(dialect.get()), NameScope.ofView(version)));
        } else {
          String why = "there is no parser for the dialect " + text.dialect();
          sink.unread(new Unread(view, why, sink.mentionedIn(text.sql())));
        }
      }
    }

    private static void checkLimit(int count, int limit, String noun) {
      if (count > limit) {
        throw new FunctionCatalogException(
            "it has more than the limit of " + QuerySource.count(limit, noun));
      }
    }
  }
}
