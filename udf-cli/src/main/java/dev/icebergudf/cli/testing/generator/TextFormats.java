package dev.icebergudf.cli.testing.generator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses the kinds of text that a function seems to read, by the words and constants of its SQL.
 */
final class TextFormats {
  private static final Generator BOOLEANS =
      choices(
          "true", "false", "yes", "no", "t", "f", "y", "n", "1", "0", "TRUE", "False", " true ",
          "on", "2");
  private static final Generator NUMERALS =
      choices(
          "42",
          "-7",
          "+3",
          " 12 ",
          "1.5",
          "2.50",
          ".5",
          "5.",
          "1e3",
          "1,234.56",
          "1_000",
          "0x1F",
          "12d",
          "-0",
          "2147483648",
          "9223372036854775808",
          "NaN",
          "Infinity",
          "inf",
          "\t8\n");
  private static final Generator ENCODINGS =
      choices("616263", "YWJj", "YQ==", "YQ", "C3A9", "w6k=", "ff", "F", "_-8=", "101", "zz");

  /** What regular expressions are most often written for. */
  private static final Generator IDENTIFIERS =
      choices(
          "ada.lovelace+news@mail.example.co.uk",
          "+1 (415) 555-0134",
          "192.168.0.17",
          "v1.20.3-rc.1",
          "4111 1111 1111 1111",
          "123-45-6789",
          "3f2504e0-4f89-41d3-9a0c-0305e82c3301",
          "/var/log/app.tar.gz",
          "camelCaseHTTPName",
          "snake_case_name",
          "Order #1042: 3 x $19.99",
          "<b>bold</b> &amp; plain",
          "SW1A 1AA",
          "94103-1234",
          "a=1;b=2",
          "en-GB",
          "#1a2B3c",
          "two  spaces\nand a line\n");

  private TextFormats() {}

  /** The most specific come first. */
  static List<Generator> of(Hints hints) {
    List<Generator> formats = new ArrayList<>();
    if (hints.hasWord(".*json.*")) {
      formats.add(JsonGenerator.of(hints));
    }
    if (hints.hasWord("(.*_)?ur[li](_.*)?")) {
      formats.add(UrlGenerator.of(hints));
    }
    DateTextGenerator.of(hints).ifPresent(formats::add);
    boolean casts = hints.hasWord("(try_)?cast");
    if (hints.hasWord("boolean")) {
      formats.add(BOOLEANS);
    }
    if (hints.hasWord("(try_)?to_number")
        || (casts
            && hints.hasWord("(tiny|small|big)?int|integer|long|real|float|double|decimal"))) {
      formats.add(NUMERALS);
    }
    if (hints.hasWord("un(hex|base64)|from_(hex|base.*)|conv|(try_)?to_binary")) {
      formats.add(ENCODINGS);
    }
    if (hints.hasWord("regexp.*|rlike|split.*|substring_index|str_to_map")) {
      formats.add(IDENTIFIERS);
    }
    return formats;
  }

  private static Generator choices(String... texts) {
    return new Generator.Choices(List.copyOf(Arrays.asList(texts)));
  }
}
