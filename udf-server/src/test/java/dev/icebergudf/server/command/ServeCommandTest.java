package dev.icebergudf.server.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.TestStore;
import dev.icebergudf.server.http.Authorizer.Access;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.testing.SelfSignedKey;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@Timeout(120)
class ServeCommandTest {
  private TestStore store;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    store = TestStore.in(folder);
    store.put("x", "n.f");
  }

  @Test
  void printsItsUriAndThenALineForEachRequest() throws Exception {
    PipedReader pipe = new PipedReader();
    PrintWriter out = new PrintWriter(new PipedWriter(pipe), true);
    Thread command =
        new Thread(
            () ->
                CommandRunner.run(
                    new ServerMain(), out, out, words("--store", store.folder(), "--port", 0)));
    command.start();
    try {
      BufferedReader lines = new BufferedReader(pipe);
      String first = lines.readLine();
      assertThat(first).matches("Serving .* at http://127\\.0\\.0\\.1:\\d+");

      URI uri = URI.create(first.substring(first.indexOf("http://")));
      assertThat(status(HttpClient.newHttpClient(), uri.resolve("/v1/config"))).isEqualTo(200);
      assertThat(lines.readLine()).contains("127.0.0.1 \"GET /v1/config HTTP/1.1\" 200");
    } finally {
      command.interrupt();
      command.join();
    }
  }

  @Test
  void acceptsEachTokenOfTheFileAndNoOther() throws Exception {
    Path tokens = file("tokens", "\uFEFFfirst \r\n\r\nsecond\r\n");
    try (FunctionServer server = start("--token-file", tokens)) {
      assertThat(accepted(server, "first", "second", "s3cret")).containsExactly("first", "second");
      HttpClient anonymous = HttpClient.newHttpClient();
      assertThat(status(anonymous, server.uri().resolve("/v1/config"))).isEqualTo(401);
      assertThat(status(anonymous, server.uri().resolve("/metrics"))).isEqualTo(401);
      assertThat(status(anonymous, server.uri().resolve("/health"))).isEqualTo(200);
    }
  }

  @Test
  void commentsAreNoTokens() throws Exception {
    Path tokens = file("tokens", "\uFEFF# tokens for prod\r\n  #old\r\nfirst  # Trino\r\na#b\r\n");
    try (FunctionServer server = start("--token-file", tokens)) {
      assertThat(accepted(server, "# tokens for prod", "#old", "old", "first", "Trino", "a#b", "a"))
          .containsExactly("first", "a#b");
    }
    assertThatThrownBy(() -> options("--token-file", file("remarks", "# none yet\n")))
        .hasMessageEndingWith("remarks holds no token");
  }

  @Test
  void aChangedTokenFileAppliesAtOnce() throws Exception {
    Path tokens = file("tokens", "old\n");
    try (FunctionServer server = start("--token-file", tokens)) {
      assertThat(accepted(server, "old", "new")).containsExactly("old");
      file("tokens", "new\n");
      assertThat(accepted(server, "old", "new")).containsExactly("new");
      Files.delete(tokens);
      assertThat(accepted(server, "old", "new")).containsExactly("new");
      file("tokens", "# new\n");
      assertThat(accepted(server, "old", "new", "")).isEmpty();
    }
  }

  @Test
  void takesAnEmptyFolderForAnOutage() throws Exception {
    Path empty = Files.createDirectory(store.folder().resolveSibling("empty"));
    try (FunctionServer server = FunctionServer.start(empty, options())) {
      assertThat(status(HttpClient.newHttpClient(), server.uri().resolve("/health")))
          .isEqualTo(503);
    }
  }

  @Test
  void readsADurationAsTheEnginesDo() throws IOException {
    assertThat(options().maxStaleness()).hasHours(1);
    assertThat(options("--max-staleness", "90s").maxStaleness()).hasSeconds(90);
    assertThatThrownBy(() -> options("--max-staleness", "90"))
        .hasMessageContaining("max-staleness '90'");
  }

  /** Only the options are made: nothing listens on these addresses. */
  @Test
  void goesBeyondLoopbackOnlyWithATokenOrAFlag() throws IOException {
    assertThatThrownBy(() -> options("--host", "0.0.0.0")).hasMessageContaining("--token-file");
    assertThatThrownBy(() -> options("--host", "")).hasMessage("--host is empty");
    assertThatThrownBy(() -> options("--host", "0.0.0.0", "--token-file", file("none", " \n")))
        .hasMessageEndingWith("none is empty");
    assertThat(options("--host", "0.0.0.0", "--allow-anonymous").authorizer().authorize("Bearer t"))
        .isEqualTo(Access.ORDINARY);
    assertThat(
            options("--host", "0.0.0.0", "--token-file", file("one", "t"))
                .authorizer()
                .authorize(null))
        .isEqualTo(Access.NONE);
  }

  @Test
  void withNoTokenFileNoSecureFunctionIsServedEvenOnLoopback() throws Exception {
    store.put(TestStore.secure("x"), List.of(FunctionIdentifier.parse("n.hidden")));

    try (FunctionServer server = start()) {
      URI hidden = server.uri().resolve("/v1/namespaces/n/functions/hidden");
      assertThat(status(HttpClient.newHttpClient(), hidden)).isEqualTo(403);
    }
  }

  @Test
  void servesTlsFromAKeystore() throws Exception {
    Path keystore = store.folder().resolveSibling("server.p12");
    SSLContext tls = SelfSignedKey.create(keystore).context();

    try (FunctionServer server =
        start("--keystore", keystore, "--keystore-password-file", file("right", "changeit\n"))) {
      assertThat(server.uri()).hasScheme("https");
      HttpClient client = HttpClient.newBuilder().sslContext(tls).build();
      assertThat(status(client, server.uri().resolve("/v1/namespaces/n"))).isEqualTo(200);
    }
    assertThatThrownBy(
            () -> start("--keystore", keystore, "--keystore-password-file", file("wrong", "no")))
        .hasMessageContainingAll("Cannot open the keystore " + keystore, "password");
  }

  @Test
  void namesWhatKeepsItFromStarting() throws IOException {
    Path missing = store.folder().resolveSibling("missing");
    assertThat(refusal("--port", 0, "--store", missing))
        .contains("There is no store at " + missing);
    assertThat(refusal("--port", 0, "--store", store.folder(), "--token-file", missing))
        .contains(missing + ": no such file");
    try (FunctionServer first = start()) {
      int port = first.uri().getPort();
      assertThat(refusal("--store", store.folder(), "--port", port))
          .contains("Cannot serve on 127.0.0.1:" + port, "in use");
    }
  }

  private static String refusal(Object... flags) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    assertThat(CommandRunner.run(new ServerMain(), out, out, words(flags))).isEqualTo(1);
    return text.toString();
  }

  private FunctionServer start(Object... flags) throws IOException {
    return FunctionServer.start(store.folder(), options(flags));
  }

  private ServerOptions options(Object... flags) throws IOException {
    Object[] args =
        Stream.concat(Stream.of("--store", store.folder(), "--port", 0), Stream.of(flags))
            .toArray();
    return CommandLine.populateCommand(new ServeCommand(), words(args))
        .options(new PrintWriter(Writer.nullWriter()));
  }

  private static List<String> accepted(FunctionServer server, String... tokens) throws Exception {
    HttpClient client = HttpClient.newHttpClient();
    List<String> accepted = new ArrayList<>();
    for (String token : tokens) {
      HttpRequest request =
          HttpRequest.newBuilder(server.uri().resolve("/v1/config"))
              .header("Authorization", "Bearer " + token)
              .build();
      if (client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200) {
        accepted.add(token);
      }
    }
    return accepted;
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(store.folder().resolveSibling(name), text);
  }

  private static String[] words(Object... args) {
    return Stream.of(args).map(Object::toString).toArray(String[]::new);
  }

  private static int status(HttpClient client, URI uri) throws IOException, InterruptedException {
    return client
        .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
