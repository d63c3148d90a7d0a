package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;

class BucketStoreContractTest extends StoreContract {
    @AutoClose
    private final TestBucket bucket = new TestBucket();

    @Override
    StateStore open() {
        return bucket.builder().build();
    }

    @Override
    Map<String, String> files() {
        return bucket.files();
    }

    @Override
    void edit(String path, String text) {
        bucket.put(path, text);
    }

    @Override
    boolean keepsEmptiedDirectories() {
        return true;
    }

    @Override
    void killWriterOf(String request, String team, String file, String text) throws Exception {
        ProcessBuilder writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Daws.disableEc2Metadata=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingWriter.class.getName(),
                        bucket.path,
                        request,
                        team,
                        file,
                        text)
                .redirectErrorStream(true);
        Process process = writer.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(DyingWriter.KILLED);
    }

    /** Halts when it has written its file and is about to delete the stale one. */
    static final class DyingWriter {
        static final int KILLED = 137;

        private DyingWriter() {}

        public static void main(String[] args) {
            BucketStateStore.Builder store = new TestBucket(args[0]).through(request -> {
                if (request instanceof DeleteObjectRequest
                        && TestBucket.written(request).isPresent()) {
                    Runtime.getRuntime().halt(KILLED);
                }
                return request;
            });
            Samples.dispatcher(store.build()).deliver(Samples.work(args[1], args[2], args[3], args[4]));
        }
    }
}
