package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sends the JDK's diagnostic commands to an engine's planning process. */
record Jcmd(Engine engine) {
  List<String> run(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString());
    command.add(Long.toString(engine.pid()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader()) {
      List<String> lines = output.lines().toList();
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(command + " failed: " + lines);
      }
      return lines;
    }
  }
}
