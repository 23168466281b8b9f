package dev.icebergudf.cli.importing;

import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Folds the BEGIN block of a Trino routine into one expression, by running it on expressions in
 * place of values. A RETURN adds a branch, and an IF joins the values that its branches leave:
 *
 * <pre>
 * DECLARE fee double DEFAULT 1;              CASE
 * IF n IS NULL THEN RETURN NULL; END IF;       WHEN n IS NULL THEN NULL
 * IF n &gt; 9 THEN SET fee = 0; END IF;           ELSE n + CASE WHEN n &gt; 9 THEN CAST(0 AS double)
 * RETURN n + fee;                                ELSE CAST(1 AS double) END
 *                                            END
 * </pre>
 *
 * <p>Conditions are combined only with CASE. Trino may evaluate either side of an AND first, and so
 * fail where the block would not.
 */
final class BlockFolder {
  private static final int MAX_STEPS = 1000;

  /** What is known after some statements have run. */
  private static final class State {
    /** By their folded names. Each value has its variable's type. */
    private final Map<String, Sql> variables;

    /** The RETURNs that may have been reached, in order. */
    private final List<When> exits = new ArrayList<>();

    /** The value of the RETURN that is reached if none of those is. */
    private Optional<Sql> result = Optional.empty();

    State(Map<String, Sql> variables) {
      this.variables = new HashMap<>(variables);
    }

    /** The condition under which it has returned. */
    Sql hasReturned() {
      if (result.isPresent() || exits.isEmpty()) {
        return Expressions.literal(result.isPresent());
      }
      return exits.size() == 1
          ? exits.get(0).condition()
          : caseOf(
              Lists.transform(exits, each -> new When(each.condition(), TRUE)), Optional.empty());
    }

    /** What it has returned, given that it has. */
    Optional<Sql> returned() {
      List<When> all = new ArrayList<>(exits);
      result.ifPresent(value -> all.add(new When(TRUE, value)));
      return all.isEmpty() ? Optional.empty() : Optional.of(oneOf(all));
    }
  }

  /** A branch of an IF or a CASE, with the state that it leaves. An ELSE has the condition TRUE. */
  private record Branch(Sql condition, State end) {}

  private final BlockExpressions expressions;

  /** Takes the routine's specification. */
  BlockFolder(SyntaxNode function, boolean isDeterministic) {
    this.expressions = new BlockExpressions(function, isDeterministic);
  }

  String fold(SyntaxNode block) throws NotImportableException {
    if (block
                .all()
                .filter(
                    node ->
                        node.kind().endsWith("Statement")
                            || node.is("ElseIfClause", "CaseStatementWhenClause"))
                .count()
            > MAX_STEPS
        || block
                .all()
                .filter(node -> node.is("VariableDeclaration"))
                .mapToInt(node -> node.ownIdentifiers().size())
                .sum()
            > MAX_STEPS) {
      throw new NotImportableException(
          String.format(
              Locale.ROOT,
              "its block has more than the limit of %,d statements or variables",
              MAX_STEPS));
    }
    State state = new State(expressions.parameters());
    run(block, state);
    if (state.result.isEmpty()) {
      throw new NotImportableException("its block does not end in a RETURN");
    }
    return BlockExpressions.write(state.returned().orElseThrow());
  }

  private void run(SyntaxNode statement, State state) throws NotImportableException {
    List<SyntaxNode> parts = statement.rules();
    switch (statement.kind()) {
      case "CompoundStatement", "SqlStatementList", "ElseClause" -> {
        for (int i = 0; i < parts.size() && state.result.isEmpty(); i++) {
          run(parts.get(i), state);
        }
      }
      case "VariableDeclaration" -> declare(statement, state);
      case "AssignmentStatement" -> assign(statement.ownIdentifiers().get(0), parts.get(1), state);
      case "ReturnStatement" ->
          state.result = Optional.of(expressions.result(parts.get(0), state.variables));
      case "IfStatement", "SimpleCaseStatement", "SearchedCaseStatement" ->
          join(branches(statement, state), state);
      default ->
          throw new NotImportableException(
              "its block has a loop, which no expression can hold; rewrite it with reduce or sequence");
    }
  }

  private void declare(SyntaxNode declaration, State state) throws NotImportableException {
    List<Identifier> names = declaration.ownIdentifiers();
    List<SyntaxNode> rest = declaration.rules().subList(names.size(), declaration.rules().size());
    SqlType type = BlockExpressions.typeOf(rest.get(0));
    for (Identifier name : names) {
      state.variables.put(
          LetterCase.fold(name.text()),
          rest.size() == 1
              ? Expressions.cast(Expressions.NULL, type)
              : expressions.value(rest.get(1), type, state.variables));
    }
  }

  private void assign(Identifier name, SyntaxNode value, State state)
      throws NotImportableException {
    Sql old = state.variables.get(LetterCase.fold(name.text()));
    if (old == null) {
      throw new NotImportableException("it sets " + name.text() + ", which is not declared");
    }
    if (BlockExpressions.fails(value)) {
      // A block has no other way to raise an error, and the variable may never be read.
      state.result = Optional.of(expressions.read(value, state.variables));
    } else {
      state.variables.put(
          LetterCase.fold(name.text()), expressions.value(value, old.type(), state.variables));
    }
  }

  /** Runs each branch from the state before the statement. The last is the ELSE, written or not. */
  private List<Branch> branches(SyntaxNode statement, State before) throws NotImportableException {
    List<SyntaxNode> clauses =
        new ArrayList<>(statement.children("ElseIfClause", "CaseStatementWhenClause"));
    if (statement.is("IfStatement")) {
      clauses.add(0, statement);
    }
    Optional<Sql> operand =
        statement.is("SimpleCaseStatement")
            ? Optional.of(expressions.read(statement.rules().get(0), before.variables))
            : Optional.empty();
    List<Branch> branches = new ArrayList<>();
    for (SyntaxNode clause : clauses) {
      Sql when = expressions.read(clause.rules().get(0), before.variables);
      State end = new State(before.variables);
      run(clause.rules().get(1), end);
      branches.add(
          new Branch(
              operand.map(each -> Conditions.comparison(each, "=", when)).orElse(when), end));
    }
    State end = new State(before.variables);
    if (statement.child("ElseClause").isPresent()) {
      run(statement.child("ElseClause").get(), end);
    }
    branches.add(new Branch(TRUE, end));
    return branches;
  }

  private static void join(List<Branch> all, State state) {
    // Branches that return, and have only such before them, are exits like any before the
    // statement.
    int first = 0;
    for (; first < all.size() - 1 && all.get(first).end().result.isPresent(); first++) {
      state.exits.add(
          new When(all.get(first).condition(), all.get(first).end().returned().orElseThrow()));
    }
    List<Branch> branches = all.subList(first, all.size());
    if (branches.size() == 1) {
      State end = branches.get(0).end();
      state.exits.addAll(end.exits);
      state.result = end.result;
      state.variables.putAll(end.variables);
      return;
    }
    List<When> returned = choices(branches, State::returned);
    if (!returned.isEmpty()) {
      state.exits.add(
          new When(
              oneOf(choices(branches, end -> Optional.of(end.hasReturned()))), oneOf(returned)));
    }
    state.variables.replaceAll(
        (name, old) ->
            oneOf(
                    choices(
                        branches,
                        end ->
                            Optional.ofNullable(end.variables.get(name))
                                .filter(value -> end.result.isEmpty())))
                .typed(old.type()));
  }

  /** A value for each branch that has one. The choice is made only where such a branch is taken. */
  private static List<When> choices(List<Branch> branches, Function<State, Optional<Sql>> value) {
    return branches.stream()
        .flatMap(
            each ->
                value.apply(each.end()).map(result -> new When(each.condition(), result)).stream())
        .toList();
  }

  /** The result of the first condition that holds, given that one does. */
  private static Sql oneOf(List<When> choices) {
    Sql last = choices.get(choices.size() - 1).result();
    int count = choices.size() - 1;
    while (count > 0 && choices.get(count - 1).result().layout().equals(last.layout())) {
      count--;
    }
    // FALSE stands only for a branch that does not return, and as a condition NULL means the same.
    return count == 0
        ? last
        : caseOf(
            choices.subList(0, count), Optional.of(last).filter(value -> !value.equals(FALSE)));
  }

  private static Sql caseOf(List<When> branches, Optional<Sql> otherwise) {
    return Conditions.caseOf(Optional.empty(), branches, otherwise);
  }
}
