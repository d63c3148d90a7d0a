package dev.waybill.tfe.runs;

import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.tfe.StubApi;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WaitTimeoutException;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LogStreamTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void hidesTheMarkersButCountsThemInTheOffset() {
        stub.reply(
                phase("running"),
                chunk("\2one\n"),
                chunk(""),
                chunk("two\n\3"),
                chunk(""),
                phase("finished"),
                chunk(""));

        assertThat(stub.client().plans().logLines("plan-1", MINUTE)).containsExactly("one", "two");

        assertThat(Stream.generate(stub::takeLine)
                        .limit(5)
                        .skip(1)
                        .map(line -> line.replace("GET /log?key=k&limit=65536&offset=", "")))
                .containsExactly("0", "5", "5", "10");
    }

    @Test
    void readsOnceMoreAfterTheEndSoThatTheTailIsNotLost() {
        stub.reply(phase("running"), chunk("head "), chunk(""), phase("errored"), chunk("tail"), chunk(""));

        assertThat(stub.client().applies().logs("apply-1", MINUTE)).hasContent("head tail");
    }

    @Test
    void endsAfterACrashThatLeftNoClosingMarker() {
        stub.reply(phase("running"), chunk("\2boom"));
        stub.reply(5, chunk(""));
        stub.reply(phase("errored"), chunk(""));

        assertThat(stub.client().plans().logs("plan-1", MINUTE)).hasContent("boom");
    }

    @Test
    void waitsForAPhaseThatHasNoLogYetAndEndsIfItNeverRuns() {
        stub.reply(
                object("applies", "apply-1", "{'status':'pending'}"),
                object("applies", "apply-1", "{'status':'unreachable'}"));

        assertThat(stub.client().applies().logLines("apply-1", MINUTE).toList()).isEmpty();
    }

    @Test
    void givesUpAtTheDeadline() {
        stub.reply(20, object("plans", "plan-1", "{'status':'queued'}"));

        assertThatThrownBy(stub.client().plans().logs("plan-1", Duration.ofSeconds(5))::read)
                .isInstanceOf(WaitTimeoutException.class)
                .hasMessageContaining("the log of plan-1");
        assertThat(stub.elapsed()).hasSeconds(5);
    }

    @Test
    void chunksMaySplitLinesAndCharactersAnywhere() {
        TfeClient tfe = stub.client();
        Random random = new Random(7);
        byte[] log = "\2größe 🚀\r\n日本語\nend\3".getBytes(UTF_8);
        for (int i = 0; i < 6; i++) {
            stub.reply(phase("finished"));
            for (int at = 0; at < log.length; ) {
                int length = Math.min(1 + random.nextInt(9), log.length - at);
                stub.reply(status(200).body(new Buffer().write(log, at, length)));
                at += length;
            }
            stub.reply(chunk(""));

            assertThat(tfe.plans().logLines("plan-1", MINUTE)).containsExactly("größe 🚀", "日本語", "end");
        }
    }

    @Test
    void theJsonOfAnUnfinishedPlanIsEmpty() {
        stub.reply(status(204));

        assertThat(stub.client().plans().jsonOutput("plan-1")).isEmpty();
    }

    private MockResponse.Builder phase(String status) {
        return object(
                "plans", "plan-1", "{'status':'%s','log-read-url':'%s'}".formatted(status, stub.url("/log?key=k")));
    }

    private static MockResponse.Builder chunk(String text) {
        return status(200).body(text);
    }
}
