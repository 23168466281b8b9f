package dev.icebergudf.cli.importing;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.text.Printable;
import dev.icebergudf.types.Type;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a function's source. The YAML library chooses the quotes that each text needs. */
final class SourceYaml {
  private SourceYaml() {}

  static String of(List<ImportedOverload> overloads) {
    Map<String, Node> source = new LinkedHashMap<>();
    boolean alone = overloads.size() == 1;
    ImportedOverload first = overloads.get(0);
    first.overload().doc().filter(doc -> alone).ifPresent(doc -> source.put("doc", text(doc)));
    first
        .statement()
        .session()
        .ansi()
        .ifPresent(
            value ->
                source.put(
                    "properties", mapping(Map.of(Session.ANSI, text(value)), FlowStyle.BLOCK)));
    source.put(
        "definitions", list(overloads.stream().map(each -> definition(each, !alone)).toList()));

    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    StringWriter yaml = new StringWriter();
    overloads.stream()
        .flatMap(each -> each.comments().stream())
        .forEach(line -> yaml.append(("# " + Printable.line(line)).strip()).append('\n'));
    new Yaml(options).serialize(mapping(source, FlowStyle.BLOCK), yaml);
    return yaml.toString();
  }

  private static Node definition(ImportedOverload taken, boolean withDoc) {
    Definition overload = taken.overload();
    Map<String, Node> keys = new LinkedHashMap<>();
    overload.doc().filter(doc -> withDoc).ifPresent(doc -> keys.put("doc", text(doc)));
    List<Node> parameters = new ArrayList<>();
    for (Parameter parameter : overload.parameters()) {
      Map<String, Node> declaration = declaration(parameter.name(), parameter.type());
      Optional.ofNullable(taken.defaults().get(parameters.size()))
          .ifPresent(sql -> declaration.put("default", text(sql)));
      parameter.doc().ifPresent(doc -> declaration.put("doc", text(doc)));
      parameters.add(mapping(declaration, FlowStyle.FLOW));
    }
    if (!parameters.isEmpty()) {
      keys.put("parameters", list(parameters));
    }
    if (overload.isTableFunction()) {
      List<Node> columns =
          overload.columns().stream()
              .map(column -> mapping(declaration(column.name(), column.type()), FlowStyle.FLOW))
              .toList();
      keys.put("returns-table", list(columns));
    } else {
      keys.put("returns", text(overload.returnType().toString()));
    }
    if (overload.currentVersion().deterministic()) {
      keys.put("deterministic", new ScalarNode(Tag.BOOL, "true", null, null, ScalarStyle.PLAIN));
    }
    if (overload.currentVersion().onNullInput() != OnNullInput.CALL) {
      keys.put("on-null-input", text(overload.currentVersion().onNullInput().toString()));
    }
    // In a block the SQL stands as it is, with no quotes of YAML's around its own.
    Node sql = new ScalarNode(Tag.STR, taken.sql() + "\n", null, null, ScalarStyle.LITERAL);
    keys.put(
        "sql",
        mapping(Map.of(taken.statement().session().dialect().toString(), sql), FlowStyle.BLOCK));
    return mapping(keys, FlowStyle.BLOCK);
  }

  private static Map<String, Node> declaration(String name, Type type) {
    Map<String, Node> keys = new LinkedHashMap<>();
    keys.put("name", text(name));
    keys.put("type", text(type.toString()));
    return keys;
  }

  /** Only double quotes keep a line break or a control character as it is. */
  private static Node text(String text) {
    ScalarStyle style =
        Printable.line(text).equals(text) ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED;
    return new ScalarNode(Tag.STR, text, null, null, style);
  }

  private static Node list(List<Node> items) {
    return new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
  }

  private static Node mapping(Map<String, Node> keys, FlowStyle style) {
    return new MappingNode(
        Tag.MAP,
        keys.entrySet().stream()
            .map(key -> new NodeTuple(text(key.getKey()), key.getValue()))
            .toList(),
        style);
  }
}
