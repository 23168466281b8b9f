package dev.icebergudf.rest;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static dev.icebergudf.testing.CatalogServer.loadResponse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.testing.CatalogServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.vat", "'19 €'");
  private final FunctionCatalog catalog = server.client();

  @Test
  void givesIdentifierAndMetadata() {
    LoadedFunction function = catalog.loadFunction(vat);
    assertThat(function.identifier()).isEqualTo(vat);
    assertThat(FunctionMetadataParser.toJson(function.metadata())).contains("'19 €'");
    assertThat(function.metadataLocation()).isEmpty();
  }

  @Test
  void givesTheLocationAndPassesOverOtherFields() {
    String fields =
        "{\"new\": {\"metadata-location\": \"no\"}, \"metadata-location\": \"s3://b/1.json\",";
    server.on(LOAD, exchange -> exchange.reply(200, fields + loadResponse("1").substring(1)));
    assertThat(catalog.loadFunction(vat).metadataLocation()).contains("s3://b/1.json");
  }

  @Test
  void tellsAMissingFunctionFromAMissingNamespace() {
    assertThatThrownBy(() -> catalog.loadFunction(FunctionIdentifier.parse("fin.gst")))
        .isInstanceOf(NoSuchFunctionException.class)
        .hasMessage("Function fin.gst does not exist");
    assertThatThrownBy(() -> catalog.loadFunction(FunctionIdentifier.parse("hr.vat")))
        .isInstanceOf(NoSuchNamespaceException.class)
        .hasMessage("Namespace hr does not exist");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      404 | <html>Not Found</html>                                       | FunctionCatalogException
      404 | ''                                                           | FunctionCatalogException
      404 | {"error": {"type": "NoSuchWarehouseException", "code": 404}} | FunctionCatalogException
      400 | {"error": {"type": "NoSuchFunctionException", "code": 404}}  | FunctionCatalogException
      401 | {"error": {"type": "NoSuchFunctionException", "code": 404}}  | NotAuthenticatedException
      403 | {"error": {"type": "NoSuchNamespaceException", "code": 404}} | ForbiddenException
      507 | {"error": {"type": "NoSuchFunctionException", "code": 404}}  | CatalogUnavailableException
      200 | {"error": {"type": "NoSuchFunctionException", "code": 404}}  | FunctionCatalogException
      200 | <html>Sign in</html>                                         | FunctionCatalogException
      200 | ''                                                           | FunctionCatalogException
      204 | ''                                                           | FunctionCatalogException
      304 | ''                                                           | FunctionCatalogException
      """)
  void takesNoOtherFailureForAMissingFunction(int status, String body, String failure) {
    server.on(LOAD, exchange -> exchange.reply(status, body));
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .hasMessageContaining(server.uri() + "/v1/namespaces/fin/functions/vat")
        .extracting(e -> e.getClass().getSimpleName())
        .isEqualTo(failure);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "current-version-id": 9,                          | current-version-id
      "current-version-id": 1, "current-version-id": 1, | Duplicate
      "current-version-id": ,                           | not valid JSON
      """)
  void namesTheFunctionWhoseMetadataIsInvalid(String replacement, String cause) {
    String response = loadResponse("1").replace("\"current-version-id\": 1,", replacement);
    server.on(LOAD, exchange -> exchange.reply(200, response));
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(InvalidFunctionException.class)
        .hasMessageContainingAll("fin.vat", cause);
  }

  @Test
  void refusesDeepNesting() {
    server.on(LOAD, exchange -> exchange.reply(200, "{\"metadata\": " + "[".repeat(100_000)));
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(InvalidFunctionException.class)
        .hasMessageContaining("limit");
  }

  @Test
  void loadsAFunctionNearTheSizeLimit() {
    server.put("fin.vat", "1".repeat(FunctionMetadataParser.MAX_BYTES - 1024));
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void closingAUsersViewLeavesTheCatalogOpen() {
    catalog.forUser(new CatalogUser("ann", Map.of(), Map.of())).close();
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);

    catalog.close();
    assertThatThrownBy(() -> catalog.loadFunction(vat)).hasMessageContaining("closed");
  }
}
