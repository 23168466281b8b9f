package dev.icebergudf.server.store.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/**
 * An HTTP proxy that wants a password. Whatever a CONNECT names, it ends the TLS of the tunnel
 * itself, and passes the plain requests to one port on loopback.
 */
final class FakeProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> tunnels = new CopyOnWriteArrayList<>();
  private final String authorization;
  private final SSLContext tls;
  private final int backendPort;

  FakeProxy(String userAndPassword, SSLContext tls, int backendPort) throws IOException {
    this.authorization =
        "Proxy-Authorization: Basic "
            + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    this.tls = tls;
    this.backendPort = backendPort;
    threads.execute(this::acceptAll);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** The first line of each request that opened a tunnel. */
  List<String> tunnels() {
    return tunnels;
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket client = listener.accept();
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket client) {
    try (client) {
      // A client sends nothing more until it has the reply, so the reader takes none of the TLS.
      List<String> head =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      if (!head.contains(authorization)) {
        reply(client, "407 Who\r\nProxy-Authenticate: Basic realm=\"test\"\r\nConnection: close");
        return;
      }
      tunnels.add(head.get(0));
      reply(client, "200 Connected");
      try (Socket secured = tls.getSocketFactory().createSocket(client, null, true);
          Socket backend = new Socket(InetAddress.getLoopbackAddress(), backendPort)) {
        threads.execute(() -> pass(backend, secured));
        pass(secured, backend);
      }
    } catch (IOException hungUp) {
      // The client reports it.
    }
  }

  private static void reply(Socket client, String head) throws IOException {
    client.getOutputStream().write(("HTTP/1.1 " + head + "\r\n\r\n").getBytes(UTF_8));
  }

  private static void pass(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // One side has closed, which ends the tunnel.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
