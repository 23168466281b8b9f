package dev.icebergudf.it.rules;

import static dev.icebergudf.it.rules.ArgumentKind.BARE;
import static dev.icebergudf.it.rules.ArgumentKind.COMPUTED;

import dev.icebergudf.it.rules.QueryFunction.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Crosses call sites with functions and arguments. */
final class StatementGenerator {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(ANY|NUMBER|TEST|ROWS|ROW|KEY)<([^<>]*)>");
  private static final Pattern COLUMN = Pattern.compile("[$\\w.]+");
  private static final List<String> TESTS_OF_CONDITIONS =
      List.of("%s", "%s", "NOT %s", "%s IS NULL", "coalesce(%s, true)");
  private static final List<String> TESTS_OF_NUMBERS =
      List.of("%s > 1", "%s <> 3", "%s IS NULL", "%s IS NOT NULL", "coalesce(%s, 0) %% 2 = 1");

  private final Random random;
  private final Deck<CallSite> sites;
  private final Deck<QueryFunction> scalars;
  private final Deck<QueryFunction> commonScalars;
  private final Deck<QueryFunction> tables;
  private final Deck<QueryFunction> commonTables;
  private final Deck<QueryFunction> tablesOfOneRow;
  private final Deck<ArgumentKind> argumentKinds;

  StatementGenerator(Random random, List<CallSite> sites, List<QueryFunction> functions) {
    this.random = random;
    this.sites = new Deck<>(sites, random);
    scalars = deck(functions, function -> !function.isTable());
    commonScalars = deck(functions, function -> !function.isTable() && function.has(Trait.COMMON));
    tables = deck(functions, QueryFunction::isTable);
    commonTables = deck(functions, function -> function.isTable() && function.has(Trait.COMMON));
    tablesOfOneRow = deck(functions, function -> function.has(Trait.ONE_ROW));
    List<ArgumentKind> kinds = new ArrayList<>(List.of(ArgumentKind.values()));
    kinds.addAll(List.of(BARE, BARE, BARE, BARE, BARE, COMPUTED, COMPUTED, COMPUTED));
    argumentKinds = new Deck<>(kinds, random);
  }

  /** Takes whether to call only common functions, which are a minority of the kinds. */
  GeneratedStatement next(boolean commonFunctions) {
    CallSite site = sites.draw();
    Choices choices = new Choices(commonFunctions);
    String sql = choices.fill(site.sql());
    return new GeneratedStatement(
        site,
        choices.functions,
        choices.arguments,
        random.nextInt(3) == 0,
        random.nextInt(6) == 0,
        sql,
        choices.fill(site.reference()));
  }

  private Deck<QueryFunction> deck(List<QueryFunction> functions, Predicate<QueryFunction> wanted) {
    return new Deck<>(functions.stream().filter(wanted).toList(), random);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** What has been chosen for one statement. */
  private final class Choices {
    private final Map<String, QueryFunction> functions = new LinkedHashMap<>();
    private final List<ArgumentKind> arguments = new ArrayList<>();
    private final Map<String, String> filled = new HashMap<>();
    private final boolean commonFunctions;

    Choices(boolean commonFunctions) {
      this.commonFunctions = commonFunctions;
    }

    String fill(String template) {
      return PLACEHOLDER
          .matcher(template)
          .replaceAll(placeholder -> Matcher.quoteReplacement(fill(placeholder)));
    }

    private String fill(MatchResult placeholder) {
      if (!filled.containsKey(placeholder.group())) {
        filled.put(placeholder.group(), choose(placeholder.group(1), placeholder.group(2)));
      }
      return filled.get(placeholder.group());
    }

    private String choose(String word, String key) {
      QueryFunction function = function(word);
      functions.put(function.name(), function);
      String argument = argument(key);
      filled.put("KEY<" + key + ">", Oracle.index(argument));
      String call = "@" + function.name() + "{" + argument + "}";
      return switch (word) {
        case "NUMBER" -> function.isCondition() ? "CAST(" + call + " AS int)" : call;
        case "TEST" ->
            pick(function.isCondition() ? TESTS_OF_CONDITIONS : TESTS_OF_NUMBERS).formatted(call);
        default -> call;
      };
    }

    /** Only a statement's first call may be rare, since one refusal would hide the others. */
    private QueryFunction function(String word) {
      boolean common = commonFunctions || !functions.isEmpty();
      return switch (word) {
        case "ROWS" -> (common ? commonTables : tables).draw();
        case "ROW" -> tablesOfOneRow.draw();
        default -> (common ? commonScalars : scalars).draw();
      };
    }

    private String argument(String key) {
      ArgumentKind kind = argumentKinds.draw();
      // SQL has no way to use an aggregate of the outer query in a subquery's filter.
      if (kind == ArgumentKind.CORRELATED_SUBQUERY && key.startsWith("max(")) {
        kind = BARE;
      }
      arguments.add(kind);
      String argument =
          pick(kind.templates())
              .replace("$k", COLUMN.matcher(key).matches() ? key : "(" + key + ")");
      QueryFunctions.CALLEES.stream()
          .filter(callee -> argument.contains("@" + callee.name()))
          .forEach(callee -> functions.put(callee.name(), callee));
      return argument;
    }
  }
}
