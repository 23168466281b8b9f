package dev.icebergudf.cli.publish;

import com.google.common.base.Throwables;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.text.LetterCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.RESTCatalog;

/** Refuses a function whose name, in any letter case, a table or a view already has. */
public final class TableNames {
  /** Iceberg's own defaults would wait minutes for a catalog that hangs. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.connection-timeout-ms", "10000",
          "rest.client.socket-timeout-ms", "15000",
          "rest.client.max-retries", "1");

  private TableNames() {}

  /** Checks against the Iceberg REST catalog that the properties describe. */
  public static void check(List<SourceFile> sources, Map<String, String> catalogProperties)
      throws IOException {
    Map<String, String> properties = new HashMap<>(DEFAULTS);
    properties.putAll(catalogProperties);
    // No file is read, and the default FileIO needs Hadoop.
    properties.put(CatalogProperties.FILE_IO_IMPL, InMemoryFileIO.class.getName());
    String uri = properties.get(CatalogProperties.URI);

    List<Problem> problems = new ArrayList<>();
    try (RESTCatalog catalog = new RESTCatalog()) {
      catalog.initialize("tables", properties);
      Map<List<String>, Map<String, String>> owners = new HashMap<>();
      for (SourceFile source : sources) {
        FunctionIdentifier function = source.identifier();
        String owner =
            owners
                .computeIfAbsent(function.namespace(), namespace -> owners(catalog, namespace))
                .get(function.name());
        if (owner != null) {
          String message = "function %s has the name of the %s in %s";
          problems.add(new Problem(source.file(), message.formatted(function, owner, uri)));
        }
      }
    } catch (RuntimeException e) {
      throw new IOException(
          "Cannot list the tables and views of %s: %s"
              .formatted(uri, Throwables.getRootCause(e).getMessage()),
          e);
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
  }

  /** By name, what has it: "table sales.orders". Trino looks in the namespace's lower case. */
  private static Map<String, String> owners(RESTCatalog catalog, List<String> levels) {
    List<String> lowerCase = levels.stream().map(level -> level.toLowerCase(Locale.ROOT)).toList();
    Map<String, String> owners = new TreeMap<>(LetterCase.IGNORED);
    for (List<String> spelling : new LinkedHashSet<>(List.of(lowerCase, levels))) {
      Namespace namespace = Namespace.of(spelling.toArray(String[]::new));
      try {
        catalog.listTables(namespace).forEach(table -> add(owners, "table", table));
        catalog.listViews(namespace).forEach(view -> add(owners, "view", view));
      } catch (NoSuchNamespaceException e) {
        // A namespace of functions need not be one of tables.
      }
    }
    return owners;
  }

  private static void add(Map<String, String> owners, String kind, TableIdentifier owner) {
    List<String> levels = new ArrayList<>(List.of(owner.namespace().levels()));
    levels.add(owner.name());
    owners.put(owner.name(), kind + " " + DottedNames.format(levels));
  }
}
