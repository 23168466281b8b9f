package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.testing.rig.Probes;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One engine's body of an overload, and a way to try it in other forms.
 *
 * @param arguments those of a call that the engine can analyze
 */
record Subject(Target target, Dialect engine, Body body, List<String> arguments, Probes probes) {
  /** The names in the body that are {@code p}, or a field of it. */
  List<Name> bare(Parameter parameter) {
    return body.references().stream()
        .filter(name -> name.first().is(parameter.name()) && !isQualified(name))
        .toList();
  }

  /** The names in the body that are {@code f.p}, or a field of it. */
  List<Name> qualified(Parameter parameter) {
    return body.references().stream()
        .filter(name -> isQualified(name) && name.identifiers().get(1).is(parameter.name()))
        .toList();
  }

  /** Adds a copy in which a parameter has another name, which all but some of its uses follow. */
  Target renaming(Parameter parameter, List<Name> unchanged) {
    String fresh = parameter.name() + "$renamed";
    Map<Span, String> edits = new HashMap<>();
    bare(parameter).forEach(name -> edits.put(name.first().span(), engine.quote(fresh)));
    qualified(parameter)
        .forEach(name -> edits.put(name.identifiers().get(1).span(), engine.quote(fresh)));
    for (Name name : unchanged) {
      name.identifiers().forEach(part -> edits.put(part.span(), part.span().of(body.sql())));
    }
    Type result = target.overload().returnType();
    DefinitionBuilder copy =
        target.isTable() ? Definition.table((StructType) result) : Definition.scalar(result);
    for (Parameter each : target.overload().parameters()) {
      copy.addParameter(each.name().equals(parameter.name()) ? fresh : each.name(), each.type());
    }
    return probes.add(probe -> copy.build(version(text(probe, edits))));
  }

  String query(Target probe) {
    return probe.query(engine, arguments);
  }

  private boolean isQualified(Name name) {
    return name.identifiers().size() > 1
        && name.first().is(target.function().name())
        && target.overload().parameters().stream()
            .anyMatch(each -> name.identifiers().get(1).is(each.name()));
  }

  /** The body with some edits, and with the probe's name where it names its own function. */
  private String text(FunctionIdentifier probe, Map<Span, String> edits) {
    Splice splice = new Splice(engine, body);
    body.references().stream()
        .filter(this::isQualified)
        .forEach(name -> splice.replace(name.first().span(), () -> engine.quote(probe.name())));
    edits.forEach((span, text) -> splice.replace(span, () -> text));
    return splice.text(body.span());
  }

  private DefinitionVersion version(String sql) {
    return DefinitionVersion.builder().addSql(engine.toString(), sql).build();
  }
}
