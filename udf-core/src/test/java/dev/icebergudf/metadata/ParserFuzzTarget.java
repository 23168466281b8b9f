package dev.icebergudf.metadata;

/** Jazzer's entry point: any bytes are refused in the parser's own way, or survive a round trip. */
public final class ParserFuzzTarget {
  private ParserFuzzTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    FunctionMetadata metadata;
    try {
      metadata = FunctionMetadataParser.fromJson(input);
    } catch (InvalidMetadataException refused) {
      return;
    }
    String written = FunctionMetadataParser.toJson(metadata);
    if (!FunctionMetadataParser.toJson(FunctionMetadataParser.fromJson(written)).equals(written)) {
      throw new AssertionError("Changed by a round trip: " + written);
    }
  }
}
