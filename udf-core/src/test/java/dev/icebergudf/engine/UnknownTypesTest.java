package dev.icebergudf.engine;

import static dev.icebergudf.engine.TestCalls.column;
import static dev.icebergudf.engine.TestEngine.RICH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.FunctionDraft;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A catalog serves a function with types from a later Iceberg. */
class UnknownTypesTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private String json;
  private LoadedFunction function;
  private List<Overload> overloads;

  @BeforeEach
  void load() {
    FunctionDraft draft = FunctionDraft.of("ns.f(v:int) int").is("1");
    List.of("(v:date) int", "(v:list<time>) int", "(v:string) uuid", "() table<a:date>")
        .forEach(signature -> draft.or(signature).is("2"));
    json =
        FunctionMetadataParser.toJson(draft.metadata())
            .replace("\"date\"", "\"vector(3)\"")
            .replace("\"list\"", "\"set\"")
            .replace("\"uuid\"", "\"interval\"");
    server.putJson("ns.f", json);
    function = server.client().loadFunction(FunctionIdentifier.parse("ns.f"));
    overloads = Overload.allOf("udf", function, ResolutionSettings.from(Map.of(), "trino"));
  }

  @Test
  void onlyTheirOwnOverloadsAreUnavailable() {
    assertThat(overloads)
        .map(each -> RICH.availability(false).obstacle(each).map(Throwable::getMessage).orElse(""))
        .map(message -> message.replaceFirst(".*does not know the type ", ""))
        .containsExactly("", "vector(3)", "set", "interval", "vector(3)");
    assertThat(overloads.get(1).signature()).isEqualTo("udf.ns.f(v vector(3))");
    assertThatThrownBy(overloads.get(1)::body)
        .hasFieldOrPropertyWithValue("reason", Reason.UNSUPPORTED);
  }

  @Test
  void anUnknownParameterTakesNoCallFromASibling() {
    assertThat(RICH.pick(overloads.subList(0, 3), List.of(column("unknown"))).overload())
        .isSameAs(overloads.get(0));
    assertThatThrownBy(() -> RICH.pick(overloads.subList(1, 2), List.of(column("int"))))
        .hasMessageContaining("does not know the type vector(3)");
  }

  @Test
  void theyAreKeptButNeverWritten() {
    assertThat(FunctionMetadataParser.toJson(function.metadata())).isEqualTo(json);
    assertThatThrownBy(function.metadata()::toBuilder)
        .isInstanceOf(InvalidMetadataException.class)
        .hasMessageContaining("definitions[1].parameters[0].type");
    assertThatThrownBy(() -> FunctionMetadataParser.fromJson(json))
        .isInstanceOf(InvalidMetadataException.class);
  }
}
