package dev.waybill.tfe.audit;

import static dev.waybill.tfe.StubApi.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.StubApi;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTrailTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @Test
    void eachEventComesOnceAndOldestFirstAcrossPagesAndProcesses() {
        stub.reply(
                events(2, "d 10:05:00", "c 10:05:00"),
                // A new event has pushed c onto the second page.
                events(null, "c 10:05:00", "b 10:04:30", "a 10:00:00"),
                events(null, "f 10:05:10", "e 10:05:00", "d 10:05:00", "c 10:05:00", "late 10:04:40", "b 10:04:30"),
                events(null, "f 10:05:10", "late 10:04:40"));

        AuditBatch first = stub.client().auditTrail().readAfter(AuditCursor.start());
        AuditBatch second = stub.client()
                .auditTrail()
                .readAfter(AuditCursor.parse(first.cursor().toString()));
        AuditBatch third = stub.client().auditTrail().readAfter(second.cursor());

        assertThat(first.events()).extracting(AuditEvent::id).containsExactly("a", "b", "c", "d");
        assertThat(second.events()).extracting(AuditEvent::id).containsExactly("late", "e", "f");
        assertThat(third.events()).isEmpty();
        assertThat(third.cursor()).isEqualTo(second.cursor());
        stub.take();
        stub.take();
        assertThat(stub.take().getUrl().queryParameter("since")).isEqualTo("2024-01-02T10:04:00Z");
    }

    @Test
    void aCursorOfTheFirstFormatKeepsItsPlaceAndForgetsWhatItHasPassed() {
        stub.reply(events(null, "a 10:00:30", "b 10:09:00"));
        String stored = "{\"version\":1,\"after\":\"2024-01-02T10:00:00Z\",\"seen\":{\"a\":\"2024-01-02T10:00:30Z\"}}";

        AuditBatch batch = stub.client().auditTrail().readAfter(AuditCursor.parse(stored + "\r\n"));

        assertThat(batch.events()).extracting(AuditEvent::id).containsExactly("b");
        assertThat(batch.cursor())
                .hasToString(
                        "{\"version\":1,\"after\":\"2024-01-02T10:08:00Z\",\"seen\":{\"b\":\"2024-01-02T10:09:00Z\"}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "yesterday", "{}", "{\"version\":2}", "{\"version\":1,\"after\":\"noon\",\"seen\":{}}"})
    void refusesWhatIsNotACursor(String text) {
        assertThatThrownBy(() -> AuditCursor.parse(text)).isInstanceOf(InvalidInputException.class);
    }

    private static MockResponse.Builder events(Integer nextPage, String... events) {
        String data = Stream.of(events)
                .map(event -> "{'id':'%s','timestamp':'2024-01-02T%s.000Z'}".formatted((Object[]) event.split(" ")))
                .collect(Collectors.joining(","));
        return document("{'data':[" + data + "],'pagination':{'next_page':" + nextPage + "}}");
    }
}
