package dev.icebergudf.cli.testing.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Binary values as hex digits, or UUIDs.
 *
 * @param length gives a random value's number of bytes
 * @param form that of every value
 */
record BinaryGenerator(
    List<Object> edgeCases,
    ToIntFunction<Random> length,
    Function<byte[], String> spell,
    Pattern form)
    implements Generator {
  private static final HexFormat HEX = HexFormat.of();
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int MAX_FIXED_LENGTH = 1024;

  static Generator ofAnyLength(List<String> literals) {
    List<String> texts =
        literals.stream().map(text -> HEX.formatHex(text.getBytes(UTF_8))).toList();
    return new BinaryGenerator(
        Generator.alternating(List.of("616263", "", "00", "ff", "c3a9", "80", "00ff00"), texts),
        random -> random.nextInt(9),
        HEX::formatHex,
        Pattern.compile("(?:\\p{XDigit}{2})*+"));
  }

  static Optional<Generator> ofLength(int length) {
    return length > MAX_FIXED_LENGTH
        ? Optional.empty()
        : Optional.of(
            new BinaryGenerator(
                Stream.of("61", "00", "ff").<Object>map(each -> each.repeat(length)).toList(),
                random -> length,
                HEX::formatHex,
                Pattern.compile("\\p{XDigit}{" + 2 * length + "}")));
  }

  static Generator uuids(List<String> literals) {
    List<String> edges =
        Stream.of(new UUID(1, 1), new UUID(0, 0), new UUID(-1, -1), new UUID(Long.MIN_VALUE, 0))
            .map(UUID::toString)
            .toList();
    List<String> written =
        literals.stream().map(Ascii::toLowerCase).filter(UUID_FORM.asMatchPredicate()).toList();
    return new BinaryGenerator(
        Generator.alternating(edges, written),
        random -> 16,
        bytes -> UUID.nameUUIDFromBytes(bytes).toString(),
        UUID_FORM);
  }

  @Override
  public Optional<Object> valueLike(Object constant) {
    return constant instanceof String text && form.matcher(text).matches()
        ? Optional.of(Ascii.toLowerCase(text))
        : Optional.empty();
  }

  @Override
  public Object random(Random random) {
    byte[] bytes = new byte[length.applyAsInt(random)];
    random.nextBytes(bytes);
    return spell.apply(bytes);
  }
}
