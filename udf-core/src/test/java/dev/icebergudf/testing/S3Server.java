package dev.icebergudf.testing;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * MinIO on loopback, with one bucket. It is the program that {@code MINIO_BINARY} names, or else
 * {@code minio} on the path. One server is shared, and ends with the JVM.
 */
public final class S3Server {
  public static final String BUCKET = "functions";

  private static final String KEY = "test-key";
  private static final String SECRET = "test-secret";

  private static S3Server shared;

  private final Path folder = Files.createTempDirectory("minio");
  private final AtomicInteger prefixes = new AtomicInteger();
  private final int port;
  private volatile Process process;

  private S3Server() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    // A folder that is there when MinIO starts is a bucket.
    Files.createDirectories(folder.resolve("data").resolve(BUCKET));
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  public static boolean isInstalled() {
    return binary().isPresent();
  }

  /** Starts the server if need be, and points the AWS SDK at it. */
  public static synchronized S3Server use() throws Exception {
    if (shared == null) {
      shared = new S3Server();
    }
    shared.start();
    pointSdkAt(shared.uri());
    return shared;
  }

  /** Sets all that the SDK would otherwise look for, so that it reaches no other address. */
  public static void pointSdkAt(URI endpoint) {
    String noFile = Path.of("target", "no-aws-settings").toString();
    Map.of(
            "aws.endpointUrlS3",
            endpoint.toString(),
            "aws.region",
            "us-east-1",
            "aws.accessKeyId",
            KEY,
            "aws.secretAccessKey",
            SECRET,
            "aws.disableEc2Metadata",
            "true",
            "aws.defaultsMode",
            "legacy",
            "aws.configFile",
            noFile,
            "aws.sharedCredentialsFile",
            noFile)
        .forEach(System::setProperty);
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** A location that nothing has used. */
  public String newStore() {
    return "s3://" + BUCKET + "/stores/" + prefixes.incrementAndGet();
  }

  /** Where MinIO keeps the objects below a location, each as a folder. */
  public Path onDisk(String location) {
    return folder.resolve("data").resolve(location.substring("s3://".length()));
  }

  /** Starts the server, or starts it again with the objects that it had. */
  public void start() throws Exception {
    if (process != null && process.isAlive()) {
      return;
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                binary().orElseThrow().toAbsolutePath().toString(),
                "server",
                "--quiet",
                "--address=127.0.0.1:" + port,
                "--certs-dir=certs",
                "data")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                folder.toString(),
                "MINIO_ROOT_USER",
                KEY,
                "MINIO_ROOT_PASSWORD",
                SECRET,
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off",
                "MINIO_CALLHOME_ENABLE",
                "off"));
    process = builder.start();
    HttpClient http = HttpClient.newHttpClient();
    HttpRequest ready = HttpRequest.newBuilder(uri().resolve("/minio/health/cluster")).build();
    Eventually.eventually(
        () -> {
          if (!process.isAlive()) {
            throw new IOException("MinIO ended: " + Files.readString(folder.resolve("log")));
          }
          if (http.send(ready, BodyHandlers.discarding()).statusCode() != 200) {
            throw new AssertionError("MinIO is not ready");
          }
        });
  }

  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  private void remove() {
    kill();
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Path> binary() {
    return Optional.ofNullable(System.getenv("MINIO_BINARY"))
        .filter(named -> !named.isEmpty())
        .map(Path::of)
        .or(
            () ->
                Splitter.on(File.pathSeparator)
                    .splitToStream(System.getenv("PATH"))
                    .map(folder -> Path.of(folder, "minio"))
                    .filter(Files::isExecutable)
                    .findFirst());
  }
}
