package hankelite.internal.spark;

import static hankelite.testing.Refusals.assertBadData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hankelite.internal.exec.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class StorageTest {
  private final Session session = new Session(Progress.SILENT);

  @TempDir Path folder;

  private void publish(Path file, String text) {
    Storage.publish(
        session, file.toString(), out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void aReaderSeesOneWholeVersion() throws IOException {
    Path file = folder.resolve("new/model.json");
    List<String> versions = List.of("a".repeat(300_000), "b".repeat(200_000));
    publish(file, versions.get(0));

    var writing =
        CompletableFuture.runAsync(
            () -> IntStream.range(0, 30).forEach(i -> publish(file, versions.get(i % 2))));
    do {
      try (InputStream in = Storage.open(session, file.toUri().toString())) {
        assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8)).isIn(versions);
      }
    } while (!writing.isDone());
    writing.join();
  }

  @Test
  void aFailedWriteLeavesTheEarlierFileAndNothingElse() {
    Path file = folder.resolve("model.json");
    publish(file, "earlier");
    Storage.Content failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };

    assertBadData(() -> Storage.publish(session, file.toString(), failing), "No space left");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("model.json");
  }

  @Test
  void replacingKeepsLinksAndPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("model.json"), "earlier");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.json"), file);

    publish(link, "later");

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("later");
    assertThat(Files.getPosixFilePermissions(file)).hasSize(2);
  }

  @Test
  void wrongPathsAreRefused() {
    assertBadData(() -> Storage.open(session, folder + "/none"), "does not exist");
    assertBadData(() -> Storage.open(session, folder.toString()), "is a directory");
    assertBadData(() -> publish(folder, ""), "is a directory");
    assertBadData(() -> Storage.open(session, ""), "Cannot reach");
    assertThatThrownBy(() -> Storage.open(session, "nostore://me:hunter2@bucket/m.json"))
        .hasMessageContaining("***@bucket/m.json")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s3a://ID:se/cr+et@bucket/x          | s3a://***@bucket/x",
        "s3a:/ID:secret@bucket/x             | s3a:/***@bucket/x",
        "wasb://box@host/x?sv=1&sig=abc%3D   | wasb://box@host/x?sv=1&sig=***",
        "s3a://b/x?X-Amz-Signature=abc&n=1   | s3a://b/x?X-Amz-Signature=***&n=1",
        "hdfs://node:8020/mail/a@b.csv       | hdfs://node:8020/mail/a@b.csv"
      })
  void credentialsAreHidden(String text, String shown) {
    assertThat(Redaction.of(text)).isEqualTo(shown);
  }
}
