package dev.icebergudf.sandbox.child;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.sandbox.parser.ParserRule;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Trino's parser. It is called by reflection, since its classes are for a later Java than ours. */
final class TrinoParserMain extends ParserChild {
  private static final Set<String> STRINGS =
      Set.of("BasicStringLiteralContext", "UnicodeStringLiteralContext");

  /** Trino gives out only the tree that it builds, whose nodes do not say where they end. */
  private static final class RootKeeper implements ParseTreeListener {
    private @Nullable ParserRuleContext root;

    @Override
    public void exitEveryRule(ParserRuleContext rule) {
      root = rule;
    }

    @Override
    public void enterEveryRule(ParserRuleContext rule) {}

    @Override
    public void visitTerminal(TerminalNode node) {}

    @Override
    public void visitErrorNode(ErrorNode node) {}
  }

  private final RootKeeper keeper = new RootKeeper();
  private final Object parser;

  private TrinoParserMain() throws ReflectiveOperationException {
    BiConsumer<Lexer, Parser> initializer = (lexer, rules) -> rules.addParseListener(keeper);
    parser =
        Class.forName("io.trino.sql.parser.SqlParser")
            .getConstructor(BiConsumer.class)
            .newInstance(initializer);
  }

  public static void main(String[] args)
      throws IOException, InterruptedException, ReflectiveOperationException {
    Parent parent = new Parent();
    new TrinoParserMain().serve(parent);
  }

  @Override
  Lexer lexer(String text) {
    try {
      return Class.forName("io.trino.grammar.sql.SqlBaseLexer")
          .asSubclass(Lexer.class)
          .getConstructor(CharStream.class)
          .newInstance(CharStreams.fromString(text));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Trino's lexer is not as expected", e);
    }
  }

  @Override
  ParserRuleContext parse(ParserRule rule, String text) throws RefusedException {
    create(rule == ParserRule.EXPRESSION ? "createExpression" : "createStatement", text);
    return requireNonNull(keeper.root);
  }

  @Override
  @Nullable String string(ParserRuleContext node) throws RefusedException {
    return STRINGS.contains(node.getClass().getSimpleName())
        ? (String) get(create("createExpression", node.getText()), "getValue")
        : null;
  }

  private Object create(String method, String text) throws RefusedException {
    try {
      return parser.getClass().getMethod(method, String.class).invoke(parser, text);
    } catch (InvocationTargetException e) {
      throw refusal(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Trino's parser is not as expected", e);
    }
  }

  private static RefusedException refusal(Throwable failure) {
    if (!failure.getClass().getSimpleName().equals("ParsingException")) {
      return new RefusedException(String.valueOf(failure.getMessage()), 1, 0);
    }
    return new RefusedException(
        (String) get(failure, "getErrorMessage"),
        (Integer) get(failure, "getLineNumber"),
        (Integer) get(failure, "getColumnNumber") - 1);
  }

  private static Object get(Object owner, String getter) {
    try {
      return owner.getClass().getMethod(getter).invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Trino's parser is not as expected", e);
    }
  }
}
