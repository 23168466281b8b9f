package dev.icebergudf.server.store.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.testing.FakeS3;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryChainTest {
  private static final FunctionIdentifier FUNCTION = FunctionIdentifier.parse("n.f");

  private FakeS3 s3;
  private FunctionStore store;
  private History history = new History(FUNCTION, List.of());

  @BeforeEach
  void open() throws IOException {
    s3 = new FakeS3();
    store = StoreLocation.parse(FakeS3.STORE).openOrNew();
  }

  @AfterEach
  void close() {
    store.close();
    s3.close();
  }

  @Test
  void eachChangeIsStoredAFewTimesAndReadInAFewRequests() throws IOException {
    int changes = 143;
    for (int i = 0; i < changes; i++) {
      append(1);
    }
    s3.requests().clear();

    assertThat(store.contents().history(FUNCTION)).isEqualTo(history);
    assertThat(s3.requests()).filteredOn(request -> request.contains("history")).hasSize(5);
    // With the whole history in each file, the average change would be stored 72 times.
    assertThat(storedChanges()).isLessThan(8L * changes);
  }

  @Test
  void aLongFileIsNeverWrittenAgain() throws IOException {
    for (int i = 0; i < 4; i++) {
      append(600);
    }

    assertThat(storedChanges()).isEqualTo(2400);
    assertThat(store.contents().history(FUNCTION)).isEqualTo(history);
  }

  @Test
  void readsBackWhateverWasAppended() throws IOException {
    Random random = new Random(1);
    for (int write = 0; write < 40; write++) {
      append(1 + random.nextInt(1 << random.nextInt(7)));

      assertThat(store.contents().history(FUNCTION)).isEqualTo(history);
    }
  }

  @Test
  void aBrokenLinkIsDamageAndNotAShorterHistory() throws IOException {
    append(20);
    append(1);
    String older = historyKey("00020-");
    String newer = historyKey("00021-");
    String intact = s3.objects().get(newer);

    for (String damage :
        List.of(
            intact.replace("\"last-change\" : 20", "\"last-change\" : 19"),
            intact.replace("\"last-change\" : 20", "\"last-change\" : -1"),
            intact.replace(nameOf(older), nameOf(newer)),
            intact.replace(nameOf(older), "../" + nameOf(older)))) {
      s3.objects().put(newer, damage);
      assertThatThrownBy(() -> store.contents().history(FUNCTION))
          .hasMessageContaining(newer + " is damaged");
    }
    s3.objects().put(newer, intact);
    s3.objects().remove(older);
    assertThatThrownBy(() -> store.contents().history(FUNCTION))
        .hasMessageEndingWith(nameOf(older) + " is missing");
    assertThat(store.contents().currentFile(FUNCTION)).contains(history.last().metadataFile());
  }

  /** Every third change is a rollback, whose reference may lead into an older file. */
  private void append(int changes) throws IOException {
    for (int i = 0; i < changes; i++) {
      boolean rollback = history.changes().size() % 3 == 2;
      history =
          history.plus(
              history.nextTime(Instant.EPOCH),
              rollback ? Operation.ROLLBACK : Operation.PUBLISH,
              history.newMetadataFile(),
              rollback ? OptionalInt.of(history.changes().size() - 1) : OptionalInt.empty(),
              Attribution.NONE);
    }
    store.write(
        (contents, batch) -> {
          batch.put(history);
          return history;
        });
  }

  private long storedChanges() {
    return s3.objects().values().stream()
        .flatMap(String::lines)
        .filter(line -> line.contains("timestamp-ms"))
        .count();
  }

  private String historyKey(String number) {
    return s3.objects().keySet().stream()
        .filter(key -> key.contains("/" + number))
        .findAny()
        .orElseThrow();
  }

  private static String nameOf(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }
}
