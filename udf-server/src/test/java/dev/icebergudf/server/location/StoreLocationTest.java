package dev.icebergudf.server.location;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.server.store.s3.S3Prefix;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreLocationTest {
  @ParameterizedTest
  @CsvSource({
    "s3://b, b, ''",
    "s3://b/, b, ''",
    "S3://my.b-1/udf, my.b-1, udf/",
    "s3://b/a/b c%20?//, b, a/b c%20?/"
  })
  void readsABucketAndAPrefix(String text, String bucket, String path) {
    assertThat(StoreLocation.parse(text))
        .isEqualTo(new StoreLocation.S3(new S3Prefix(bucket, path)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"store", "/a/b", "./s3://b", "12:00/a", "a:b", "C:/store"})
  void takesAPathForAFolder(String text) {
    assertThat(StoreLocation.parse(text)).isEqualTo(new StoreLocation.Folder(Path.of(text)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gs", "s3a", "file", "https", "abfss"})
  void refusesAnotherSchemeByName(String scheme) {
    assertThatThrownBy(() -> StoreLocation.parse(scheme + "://b/udf"))
        .hasMessageStartingWith("The scheme '" + scheme + "' is not supported");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"s3://", "s3:/b/a", "s3:///a", "s3://b//a", "s3://b/../a", "s3://k:hush@b"})
  void refusesAMalformedPrefixWithoutRepeatingIt(String text) {
    assertThatThrownBy(() -> StoreLocation.parse(text))
        .hasMessageContaining("in S3")
        .hasMessageNotContaining("hush");
  }
}
