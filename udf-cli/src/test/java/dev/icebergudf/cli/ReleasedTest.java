package dev.icebergudf.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.testing.Released;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A script or a client that follows the user docs of the last release keeps working. */
class ReleasedTest {
  private static final String[] PAGES = {
    "cli.md",
    "import-export.md",
    "production.md",
    "server.md",
    "sources.md",
    "store.md",
    "testing.md",
    "translating.md",
    "tutorial.md"
  };

  @Test
  void keepsEveryCommandAndFlagThatTheDocsShow() throws IOException {
    Released.checkKept("commands.txt", commands());
  }

  @Test
  void keepsEveryRoute(@TempDir Path folder) throws IOException, InterruptedException {
    Workspace workspace = new Workspace(folder);
    workspace.publishScalar("fin/eu/vat.yaml", "x");
    HttpClient http = HttpClient.newHttpClient();
    try (FunctionServer server =
        FunctionServer.start(workspace.store(), ServerOptions.loopback(0))) {
      for (String route : Released.lines("routes.txt")) {
        String[] parts = route.split(" ", 3);
        HttpRequest request =
            HttpRequest.newBuilder(URI.create(server.uri() + parts[1]))
                .method(parts[0], BodyPublishers.noBody())
                .build();
        assertThat(http.send(request, BodyHandlers.discarding()).statusCode())
            .as(route)
            .isEqualTo(Integer.parseInt(parts[2]));
      }
    }
  }

  /** Facts about the commands and flags that the docs show. A compatible change only adds facts. */
  private static SortedSet<String> commands() throws IOException {
    Set<String> shown =
        Released.codeIn(PAGES).stream()
            .flatMap(Pattern.compile("[^\\w-]+")::splitAsStream)
            .collect(toSet());
    SortedSet<String> facts = new TreeSet<>();
    describe(new CommandLine(Main.class).getCommandSpec(), shown, facts);
    return facts;
  }

  private static void describe(CommandSpec command, Set<String> shown, SortedSet<String> facts) {
    if (!shown.contains(command.name())) {
      return;
    }
    String name = command.qualifiedName();
    long needed =
        command.args().stream().filter(each -> each.required() && each.group() == null).count()
            + command.argGroups().stream().filter(group -> group.multiplicity().min() > 0).count();
    facts.add(name + " needs " + needed + " arguments");
    for (OptionSpec option : command.options()) {
      for (String flag : option.names()) {
        if (shown.contains(flag)) {
          facts.add(name + " " + flag + " " + values(option));
        }
      }
    }
    command
        .positionalParameters()
        .forEach(each -> facts.add(name + " argument " + each.index() + " " + values(each)));
    command.subcommands().values().forEach(each -> describe(each.getCommandSpec(), shown, facts));
  }

  private static String values(ArgSpec argument) {
    return "takes " + argument.arity() + (argument.isMultiValue() ? ", repeated" : "");
  }
}
