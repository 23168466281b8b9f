package dev.icebergudf.spark.body;

import com.google.common.collect.Streams;
import dev.icebergudf.engine.CallPicker;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.engine.PickedCall;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.SparkAvailability;
import dev.icebergudf.spark.type.SparkTypes;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Picks the overloads of one query's calls, once for all whose arguments have the same types. */
final class KnownPicks {
  private static final CallPicker PICKER =
      new CallPicker(
          SignatureMatcher.withUuidAsString(SparkTypes::spell), SparkAvailability.INSTANCE);

  private record Key(FunctionType type, List<WrittenArgument.Shape> arguments) {}

  /** A pick, with what each argument is cast to. */
  record Pick(PickedCall call, List<CastTarget> parameters) {
    static Pick of(PickedCall call) {
      Overload overload = call.overload();
      String signature = overload.signature();
      return new Pick(
          call,
          overload.parameters().stream()
              .map(parameter -> CastTarget.parameter(signature, parameter))
              .toList());
    }
  }

  private final IdentityHashMap<CatalogFunction, Map<Key, Pick>> picks = new IdentityHashMap<>();

  /** Throws unless one overload fits best, and Spark can run it. */
  Pick pick(
      CatalogFunction function,
      FunctionType type,
      List<WrittenArgument> written,
      List<Expression> values) {
    List<WrittenArgument.Shape> shapes =
        Streams.zip(written.stream(), values.stream(), WrittenArgument::shape).toList();
    Key key = new Key(type, shapes);
    Map<Key, Pick> known = picks.computeIfAbsent(function, unused -> new HashMap<>());
    Pick picked = known.get(key);
    if (picked == null) {
      List<CallArgument> described =
          Streams.zip(written.stream(), values.stream(), WrittenArgument::describe).toList();
      picked = Pick.of(PICKER.pick(function.name(), function.overloads(), type, described));
      SparkAvailability.INSTANCE.check(picked.call().overload());
      if (picked.call().byTypes()) {
        known.put(key, picked);
      }
    }
    return picked;
  }
}
