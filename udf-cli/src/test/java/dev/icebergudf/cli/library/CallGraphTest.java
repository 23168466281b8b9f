package dev.icebergudf.cli.library;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallGraphTest {
  private Workspace workspace;
  private List<SourceFile> sources;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void putsEachRoutineAfterItsCallees() throws IOException {
    workspace.write("n/a.yaml", scalar("c(x) + m.b(x)"));
    workspace.write("m/b.yaml", scalar("n.C(x) + old.n.a(x)"));
    workspace.write("n/c.yaml", scalar("abs(x)"));

    assertThat(graph().calleesFirst(Dialect.TRINO, callee -> callee.isCertain(Optional.of("lake"))))
        .map(Routine::toString)
        .containsExactly("n.c(int)", "m.b(int)", "n.a(int)");
  }

  @Test
  void aNameMeansWhatItWouldInItsEngine() throws IOException {
    workspace.write("n/abs.yaml", scalar("x"));
    workspace.write("a/n/f.yaml", scalar("x"));
    workspace.write("n/f.yaml", scalar("x"));
    workspace.write("n/g.yaml", scalar("abs(x) + a.n.f(x)"));
    CallGraph graph = graph();
    Routine caller = Library.of(sources).overloads(FunctionIdentifier.parse("n.g")).get(0);

    assertThat(graph.callsIn(caller, Dialect.SPARK))
        .map(CallSite::callee)
        .containsExactly(new Callee(FunctionIdentifier.parse("a.n.f"), Optional.empty(), false));
    assertThat(graph.callsIn(caller, Dialect.TRINO))
        .map(CallSite::callee)
        .satisfiesExactly(
            abs -> assertThat(abs.isBehindBuiltIn()).isTrue(),
            f ->
                assertThat(f.catalog().orElseThrow().text() + " " + f.function())
                    .isEqualTo("a n.f"));
  }

  @Test
  void aChangeReachesCallersOfCallersAndTests() throws IOException {
    workspace.write("n/direct.yaml", scalar("gone(x)"));
    workspace.write("n/indirect.yaml", scalar("direct(x)"));
    workspace.write(
        "n/tested.yaml", scalar("x") + "    tests: [{args: [1], expect: n.indirect(1)}]\n");
    workspace.write("n/other.yaml", scalar("length('direct')"));

    assertThat(graph().affectedBy(Set.of(FunctionIdentifier.parse("n.gone")), sources))
        .map(FunctionIdentifier::name)
        .containsExactly("gone", "direct", "indirect", "tested");
  }

  private CallGraph graph() throws IOException {
    sources = Sources.read(workspace.sources());
    return new CallGraph(
        Library.of(sources, Set.of(FunctionIdentifier.parse("n.gone"))),
        PARSERS,
        List.of(Dialect.values()));
  }
}
