package dev.icebergudf.cli.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SqlOriginTest {
  @TempDir private Path folder;

  static Stream<Arguments> styles() {
    return Stream.of(
        arguments("x + wrong", 4, "x + wrong"),
        arguments("| # x + wrong\n\n      x\n\n      + wrong\n      + 1", 8, "+ wrong"),
        arguments(">-\n      x + 1\n      + wrong\n      + 1", 6, "+ wrong"),
        arguments("x + 1\n      + wrong", 5, "+ wrong"),
        arguments("'length(''😀'') +\n      wrong +\n      1'", 5, "wrong +"),
        arguments("\n      trino: wrong\n      Spark: |\n        x +\n        wrong", 8, "wrong"));
  }

  @ParameterizedTest
  @MethodSource("styles")
  void findsAWordOfABodyInEachOfYamlsStyles(String sql, int line, String text) throws IOException {
    Workspace workspace = new Workspace(folder);
    for (String lineEnd : List.of("\n", "\r\n")) {
      Path file = workspace.write("n/f.yaml", Workspace.scalar(sql).replace("\n", lineEnd));
      SourceFile source = Sources.read(workspace.sources()).get(0);
      Definition overload = source.writtenOverloads().get(0);
      String body = Dialect.SPARK.bodyOf(overload).orElseThrow();

      assertThat(source.notesOn(overload).origins())
          .extractingByKey("spark")
          .extracting(origin -> origin.lineAt(body, body.indexOf("wrong")))
          .isEqualTo(new SqlOrigin.Line(file, line, text));
    }
  }
}
