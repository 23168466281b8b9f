package dev.icebergudf.sandbox.child;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;

/**
 * Iceberg's reference REST catalog, on a free loopback port. It replies with its URI, and empties
 * itself on each request of its parent.
 */
final class TableCatalogMain {
  private TableCatalogMain() {}

  public static void main(String[] args) throws Exception {
    Parent parent = new Parent();
    JdbcCatalog catalog = new JdbcCatalog();
    catalog.setConf(new Configuration());
    Path tables = Files.createDirectories(Path.of(System.getProperty("tables")));
    catalog.initialize(
        "sandbox",
        Map.of(
            "uri",
            "jdbc:sqlite:" + tables.resolve("catalog.db"),
            "jdbc.schema-version",
            "V1",
            // SQLite takes one writer at a time.
            "clients",
            "1",
            "warehouse",
            "file://" + tables.resolve("warehouse")));
    parent.reply(serve(catalog).getURI().toString());
    while (true) {
      parent.nextRequest();
      dropChildren(catalog, Namespace.empty());
      parent.reply("cleared");
    }
  }

  private static Server serve(JdbcCatalog catalog) throws Exception {
    ServletContextHandler routes = new ServletContextHandler();
    routes.addServlet(new RESTCatalogServlet(new RESTCatalogAdapter(catalog)), "/*");
    routes.setDefaultRequestCharacterEncoding("UTF-8");
    routes.setDefaultResponseCharacterEncoding("UTF-8");
    Filter spaces =
        (request, response, next) ->
            next.doFilter(withSpaces((HttpServletRequest) request), response);
    routes.addFilter(spaces, "/*", EnumSet.of(DispatcherType.REQUEST));
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    // Names are percent-encoded in the path, where Jetty refuses some escapes by default.
    routes.getServletHandler().setDecodeAmbiguousURIs(true);
    server
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setUriCompliance(UriCompliance.UNSAFE);
    server.setHandler(routes);
    server.start();
    return server;
  }

  /**
   * Trino's client, Iceberg 1.11, writes a space in a path as +, which this server takes for a
   * plus. No client leaves a real plus unescaped. This can go when every Trino that we run has
   * 1.12.
   */
  private static HttpServletRequest withSpaces(HttpServletRequest request) {
    return new HttpServletRequestWrapper(request) {
      @Override
      public String getRequestURI() {
        return super.getRequestURI().replace("+", "%20");
      }
    };
  }

  private static void dropChildren(JdbcCatalog catalog, Namespace parent) {
    for (Namespace namespace : catalog.listNamespaces(parent)) {
      catalog.listViews(namespace).forEach(catalog::dropView);
      catalog.listTables(namespace).forEach(table -> catalog.dropTable(table, false));
      dropChildren(catalog, namespace);
      catalog.dropNamespace(namespace);
    }
  }
}
