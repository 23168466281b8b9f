package dev.icebergudf.cli.publish;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * A process that publishes a folder again and again, with a new body each round. It prints "ready",
 * waits for its input to close, and prints each round's number once that round is published.
 */
final class PublisherProcess {
  private PublisherProcess() {}

  static Process start(Workspace workspace, String label, int functions, int rounds)
      throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            PublisherProcess.class.getName(),
            workspace.location(),
            workspace.root().resolve(label).toString(),
            Integer.toString(functions),
            Integer.toString(rounds),
            System.getProperty("aws.endpointUrlS3", ""))
        .redirectErrorStream(true)
        .start();
  }

  public static void main(String[] args) throws IOException {
    Workspace workspace = new Workspace(Path.of(args[1]), args[0]);
    String label = workspace.root().getFileName().toString();
    if (workspace.location().startsWith("s3:")) {
      S3Server.pointSdkAt(URI.create(args[4]));
    }
    System.out.println("ready");
    System.in.readAllBytes();
    for (int round = 1; round <= Integer.parseInt(args[3]); round++) {
      for (int function = 0; function < Integer.parseInt(args[2]); function++) {
        workspace.write("n/f" + function + ".yaml", Workspace.scalar(label + round));
      }
      workspace.publish().succeeded();
      System.out.println(round);
    }
  }
}
