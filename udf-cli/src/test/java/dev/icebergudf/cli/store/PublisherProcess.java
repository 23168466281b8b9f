package dev.icebergudf.cli.store;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A process that publishes a folder again and again, with a new body each round. It prints "ready",
 * waits for its input to close, and prints each round's number once that round is published.
 */
final class PublisherProcess {
  private PublisherProcess() {}

  static Process start(Path store, String label, int functions, int rounds) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            PublisherProcess.class.getName(),
            store.toString(),
            label,
            Integer.toString(functions),
            Integer.toString(rounds))
        .redirectErrorStream(true)
        .start();
  }

  public static void main(String[] args) throws IOException {
    Path store = Path.of(args[0]);
    String label = args[1];
    Workspace workspace = new Workspace(store.resolveSibling(label));
    System.out.println("ready");
    System.in.readAllBytes();
    for (int round = 1; round <= Integer.parseInt(args[3]); round++) {
      for (int function = 0; function < Integer.parseInt(args[2]); function++) {
        workspace.write("n/f" + function + ".yaml", Workspace.scalar(label + round));
      }
      Workspace.run("publish", workspace.sources(), "--store", store).succeeded();
      System.out.println(round);
    }
  }
}
