package dev.icebergudf.cli.testing.verifier;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands for an engine in which {@code n.f} is a function of its first {@code long}, and any other
 * function is a condition on it. It reads the arguments out of the statements that a batch writes.
 */
public final class FakeEngine implements Engine {
  /** An error that {@code TRY} does not catch, as Trino's {@code fail} raises. */
  static final class UncatchableException extends RuntimeException {}

  private static final Pattern ARRAY = Pattern.compile("ARRAY\\[([-\\w, ]+)]\\[i]");
  private static final Pattern ROW = Pattern.compile("\\(\\d+, (-?\\d+|NULL)[,)]");
  private static final Pattern CONSTANT = Pattern.compile("CAST\\(\\((-?\\d+|NULL)\\) AS");

  /** The statements that have run, without those that were only planned. */
  final List<String> statements = new ArrayList<>();

  public LongFunction<Object> function = x -> x;
  LongPredicate condition = x -> true;
  Boolean nullCondition;
  boolean needsConstants;
  boolean cannotCompileTry;
  boolean cannotCompileColumns;
  boolean failsOnNullInColumns;
  boolean spoilsTheRowAfterAnError;
  int starts;
  String user = DEFAULT_USER;

  /** The one column of every table. */
  List<Long> keys = List.of();

  private final Dialect dialect;

  public FakeEngine(Dialect dialect) {
    this.dialect = dialect;
  }

  public Session session() {
    Supplier<Engine> starter =
        () -> {
          starts++;
          return this;
        };
    return new Session(EngineRelease.standard(dialect), starter, () -> {}, Optional.empty());
  }

  @Override
  public Result run(String sql, Duration timeout) {
    if (needsConstants && sql.contains("t.c0")) {
      return new Result.Failure("the argument must be a constant", false);
    }
    if (!sql.startsWith("SELECT")) {
      return rows(List.of());
    }
    if (sql.startsWith("SELECT * FROM")) {
      return new Result.Rows(
          List.of(new Result.Column("id", "bigint")),
          keys.stream().map(List::<Object>of).toList(),
          0,
          Duration.ZERO);
    }
    statements.add(sql);
    boolean guarded = sql.toLowerCase(Locale.ROOT).contains("try(");
    if (guarded && cannotCompileTry) {
      return new Result.Failure("Compiler failed", true);
    }
    boolean onColumns = !sql.startsWith("SELECT lake");
    if (onColumns && cannotCompileColumns) {
      return new Result.Failure("Query exceeded maximum columns", false);
    }
    List<List<Object>> rows = new ArrayList<>();
    boolean isSpoilt = false;
    for (String argument : arguments(sql, onColumns)) {
      try {
        if (onColumns && failsOnNullInColumns && argument.equals("NULL")) {
          throw new ArithmeticException("overflow");
        }
        Object value = call(sql, argument);
        value = isSpoilt ? "spoilt" : value;
        isSpoilt = false;
        Object cell = guarded ? Arrays.asList(value) : value;
        rows.add(onColumns ? Arrays.asList(rows.size() + 1L, cell) : Arrays.asList(cell));
      } catch (ArithmeticException e) {
        if (!guarded) {
          return new Result.Failure(e.getMessage(), false);
        }
        rows.add(Arrays.asList(rows.size() + 1L, null));
        isSpoilt = spoilsTheRowAfterAnError;
      } catch (UncatchableException e) {
        return new Result.Failure("no such number", false);
      }
    }
    return rows(rows);
  }

  private Object call(String sql, String argument) {
    if (argument.equals("NULL")) {
      return sql.contains("$probe") ? nullCondition : null;
    }
    long x = Long.parseLong(argument);
    return sql.contains("$probe") ? condition.test(x) : function.apply(x);
  }

  private static List<String> arguments(String sql, boolean onColumns) {
    Matcher array = ARRAY.matcher(sql);
    return array.find()
        ? Splitter.on(", ").splitToList(array.group(1))
        : (sql.contains("VALUES") ? ROW : CONSTANT)
            .matcher(sql)
            .results()
            .limit(onColumns ? Long.MAX_VALUE : 1)
            .map(match -> match.group(1))
            .toList();
  }

  private static Result rows(List<List<Object>> rows) {
    return new Result.Rows(List.of(), rows, 0, Duration.ZERO);
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public long pid() {
    return ProcessHandle.current().pid();
  }

  @Override
  public void awaitReady() {}

  @Override
  public void setUser(String user) {
    this.user = user;
  }

  @Override
  public void newSession() {}

  @Override
  public void close() {}
}
