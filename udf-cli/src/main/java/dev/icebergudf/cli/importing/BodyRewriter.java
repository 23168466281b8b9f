package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.IntegerResultCast;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Rewrites a statement's SQL, so that in a library it means what it meant in the engine. */
final class BodyRewriter {
  private final Parsers parsers;
  private final Dialect dialect;
  private final FunctionStatement statement;
  private final ListMultimap<String, Session.FullName> created;
  private final Set<FunctionIdentifier> callees = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean dependsOnRights;

  /** Takes the names of all the functions that the statements create, by their last part. */
  BodyRewriter(
      Parsers parsers,
      FunctionStatement statement,
      ListMultimap<String, Session.FullName> created) {
    this.parsers = parsers;
    this.dialect = statement.session().dialect();
    this.statement = statement;
    this.created = created;
  }

  /** The created functions that the SQL so far calls. */
  Set<FunctionIdentifier> callees() {
    return callees;
  }

  Set<String> notes() {
    return notes;
  }

  /** Whether the SQL so far reads a table or the user, or calls a function that may be guarded. */
  boolean dependsOnRights() {
    return dependsOnRights;
  }

  String body(Definition overload) throws NotImportableException {
    String sql = dialect.bodyOf(overload).orElseThrow();
    Body body = parse(Heading.of(statement.function(), overload), sql);
    String text = rewrite(body);
    if (dialect == Dialect.SPARK) {
      text = new IntegerResultCast(parsers.of(dialect), body, overload).truncating(text);
    }
    return tidy(sql.substring(0, body.span().start()) + text + sql.substring(body.span().end()));
  }

  /** Only Spark has defaults. It cuts the fraction off one, as it does off a result. */
  String defaultValue(String sql, Definition overload, int parameter)
      throws NotImportableException {
    Body body = parse(Heading.NONE, sql);
    Definition value =
        Definition.scalar(overload.parameters().get(parameter).type())
            .build(overload.currentVersion());
    return new IntegerResultCast(parsers.of(dialect), body, value).truncating(rewrite(body));
  }

  private Body parse(Heading heading, String sql) throws NotImportableException {
    return parse(parsers, dialect, heading, sql);
  }

  static Body parse(Parsers parsers, Dialect dialect, Heading heading, String sql)
      throws NotImportableException {
    ParsedBody parsed = parsers.body(dialect, heading, sql);
    if (parsed instanceof SyntaxError error) {
      throw new NotImportableException("a source cannot have its body: " + error.message());
    }
    return (Body) parsed;
  }

  private String rewrite(Body body) throws NotImportableException {
    Splice splice = new Splice(dialect, body);
    List<String> own = statement.function().namespace();
    for (Call call : body.calls()) {
      Optional<FunctionIdentifier> callee = callee(call.name());
      if (callee.isEmpty() && !BuiltIns.has(dialect, call.name())) {
        notes.add(
            "it calls %s, which %s does not have and no statement creates"
                .formatted(call.name(), dialect.title()));
      }
      if (callee.isPresent()) {
        FunctionIdentifier function = callee.get();
        callees.add(function);
        // The library's catalog has a name of its own, and a short name means a neighbour.
        int parts = call.name().parts().size();
        if (parts > function.levels().size()
            || (parts > 2 && dialect == Dialect.TRINO)
            || (parts == 1 && !function.namespace().equals(own))) {
          splice.replace(
              call.name().span(),
              () -> dialect.quote(function.namespace()) + "." + dialect.quote(function.name()));
        }
      }
    }
    Session session = statement.session();
    dependsOnRights |= !body.tables().isEmpty() || (dialect == Dialect.TRINO && usesIdentity(body));
    for (Name table : body.tables()) {
      if (table.parts().size() > 2 && !table.first().is(own.get(0))) {
        notes.add(
            "the table %s keeps its catalog, so every engine needs one named %s; take that part off to read the library's own"
                .formatted(table, table.first().text()));
      }
      if (table.parts().size() == 1 && !session.namespace().equals(own)) {
        if (session.used()) {
          splice.replace(
              table.span(),
              () -> dialect.quote(session.namespace()) + "." + dialect.quote(table.last().text()));
        } else {
          notes.add("the table %s now means %s.%1$s".formatted(table, DottedNames.format(own)));
        }
      }
    }
    return splice.text(body.span());
  }

  private boolean usesIdentity(Body body) {
    return body.calls().stream().anyMatch(call -> !BuiltIns.has(dialect, call.name()))
        || parsers.of(dialect).tokens(body.sql()).stream()
            .anyMatch(token -> token.says("current_user", "current_groups"));
  }

  /** Trino finds a short name on a path that the statements may not show. */
  private Optional<FunctionIdentifier> callee(Name name) throws NotImportableException {
    if (BuiltIns.has(dialect, name)) {
      if (name.parts().size() == 1
          && statement.inline().orElse(List.of()).stream().anyMatch(name.first()::is)) {
        throw new NotImportableException(
            "its call of %s may mean the inline function, where in a library the built-in comes first; rename that one"
                .formatted(name));
      }
      return Optional.empty();
    }

    List<Session.FullName> namesakes = created.get(name.last().text().toLowerCase(Locale.ROOT));
    Optional<FunctionIdentifier> found =
        new Callees(Lists.transform(namesakes, Session.FullName::function))
            .find(dialect, statement.session().namespace(), name)
            .filter(callee -> namesakes.stream().anyMatch(fullName(callee)::matches))
            .map(Callee::function);
    if (found.isPresent()) {
      return found;
    }
    if (name.parts().size() == 1 && namesakes.size() > 1) {
      throw new NotImportableException(
          "its call of %s may mean %s; give the schema"
              .formatted(
                  name,
                  namesakes.stream()
                      .map(each -> each.function().toString())
                      .collect(joining(" or "))));
    }
    return namesakes.stream()
        .filter(each -> name.parts().size() == 1)
        .map(Session.FullName::function)
        .findFirst();
  }

  private Session.FullName fullName(Callee callee) {
    Optional<String> catalog = callee.catalog().map(name -> name.text().toLowerCase(Locale.ROOT));
    return new Session.FullName(catalog.or(statement.session()::catalog), callee.function());
  }

  /** No string spans lines by now, so the blanks around each line mean nothing. */
  private static String tidy(String sql) {
    int end = sql.indexOf('\n');
    if (end < 0) {
      return sql.strip();
    }
    String rest = sql.substring(end + 1).stripTrailing().stripIndent();
    return sql.substring(0, end).isBlank()
        ? rest.strip()
        : (sql.substring(0, end).strip()
                + "\n"
                + sql.substring(end + 1).lines().map(String::stripTrailing).collect(joining("\n")))
            .strip();
  }
}
