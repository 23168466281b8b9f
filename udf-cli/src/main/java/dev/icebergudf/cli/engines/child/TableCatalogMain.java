package dev.icebergudf.cli.engines.child;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;

/** Iceberg's reference REST catalog, on a free loopback port. It replies with its URI. */
final class TableCatalogMain {
  private TableCatalogMain() {}

  public static void main(String[] args) throws Exception {
    Parent parent = new Parent();
    Catalog tables =
        CatalogUtil.buildIcebergCatalog("sandbox", parent.settings(), new Configuration());
    ServletContextHandler routes = new ServletContextHandler();
    routes.addServlet(new RESTCatalogServlet(new RESTCatalogAdapter(tables)), "/*");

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
    parent.reply(server.getURI().toString());
  }
}
