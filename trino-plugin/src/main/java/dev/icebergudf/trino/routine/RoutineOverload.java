package dev.icebergudf.trino.routine;

import com.google.common.collect.Iterables;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfErrorCode;
import dev.icebergudf.trino.inliner.contract.BodyLocale;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.TrinoException;
import io.trino.sql.tree.Format;
import io.trino.sql.tree.FunctionCall;
import java.util.Locale;
import java.util.Optional;

/** An overload as one query would run it. A routine always runs in its caller's locale. */
final class RoutineOverload extends TrinoOverload {
  private final Locale locale;

  RoutineOverload(TrinoOverload target, Locale locale) {
    super(target);
    this.locale = locale;
  }

  @Override
  public Optional<TrinoException> unavailability() {
    Optional<TrinoException> refusal = super.unavailability();
    if (refusal.isPresent() || !BodyLocale.differsFrom(locale) || !readsLocale()) {
      return refusal;
    }
    return Optional.of(
        UdfErrorCode.translate(
            overload()
                .unsupported(
                    "its result would depend on the session's locale, %s; use the locale %s, or set iceberg-udf.inline=true"
                        .formatted(locale.toLanguageTag(), BodyLocale.LOCALE.toLanguageTag()))));
  }

  private boolean readsLocale() {
    return Iterables.any(
        BodyParser.nodes(BodyParser.parseScalar(overload())),
        node ->
            node instanceof Format
                || (node instanceof FunctionCall call
                    && BodyLocale.isReadBy(call.getName().toString())));
  }
}
