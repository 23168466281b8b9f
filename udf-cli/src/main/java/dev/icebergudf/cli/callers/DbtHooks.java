package dev.icebergudf.cli.callers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The SQL that dbt runs before and after its nodes, which it compiles only as it runs them. A hook
 * of plain SQL is searched. One with Jinja is reported if it, or a macro that it reaches, has a
 * function's name.
 */
final class DbtHooks {
  private static final Splitter WORDS = Splitter.onPattern("\\W++").omitEmptyStrings();

  private record Macro(Set<FunctionIdentifier> mentioned, List<String> uses) {}

  private final QuerySource.Sink sink;

  /** The nodes that have each template, since a whole project often shares one. */
  private final SetMultimap<String, Caller> templates = LinkedHashMultimap.create();

  private final Map<String, Macro> macros = new HashMap<>();
  private final SetMultimap<String, String> macroIdsByName = HashMultimap.create();

  DbtHooks(QuerySource.Sink sink) {
    this.sink = sink;
  }

  void addNode(Caller node, JsonNode config, List<Dialect> dialects) {
    List<String> texts = new ArrayList<>(List.of(config.path("sql_header").asText("")));
    texts.addAll(config.path("pre-hook").findValuesAsText("sql"));
    texts.addAll(config.path("post-hook").findValuesAsText("sql"));
    for (String text : texts) {
      if (text.contains("{{") || text.contains("{%")) {
        templates.put(text, node);
      } else if (!text.isEmpty()) {
        sink.accept(Query.of(node, text, dialects, NameScope.UNKNOWN));
      }
    }
  }

  /** The macros that come with dbt know no function of a library. */
  void addMacro(String id, JsonNode macro) {
    if (!macro.path("package_name").asText().equals("dbt")) {
      List<String> uses =
          Streams.stream(macro.path("depends_on").path("macros")).map(JsonNode::asText).toList();
      macros.put(id, new Macro(sink.mentionedIn(macro.path("macro_sql").asText()), uses));
      macroIdsByName.put(macro.path("name").asText(), id);
    }
  }

  /** Reports the templates, once all the macros are known. */
  void finish() {
    Traverser<String> uses =
        Traverser.forGraph(id -> Iterables.filter(macro(id).uses(), macros::containsKey));
    for (String template : templates.keySet()) {
      Set<FunctionIdentifier> mentioned = new HashSet<>(sink.mentionedIn(template));
      List<String> named =
          WORDS.splitToStream(template).flatMap(word -> macroIdsByName.get(word).stream()).toList();
      uses.breadthFirst(named).forEach(id -> mentioned.addAll(macro(id).mentioned()));
      for (Caller node : templates.get(template)) {
        sink.unread(new Unread(node, "dbt compiles its hook only as it runs it", mentioned));
      }
    }
  }

  private Macro macro(String id) {
    return requireNonNull(macros.get(id));
  }
}
