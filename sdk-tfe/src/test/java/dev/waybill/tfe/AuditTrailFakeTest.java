package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.audit.AuditBatch;
import dev.waybill.tfe.audit.AuditCursor;
import dev.waybill.tfe.audit.AuditEvent;
import dev.waybill.tfe.tokens.TokenOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AuditTrailFakeTest {
    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder()
            .clock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
            .start();

    @Test
    void aSavedCursorGivesEachEventOnceAcrossPagesAndWithinOneInstant() {
        try (TfeClient owner = client(fake.token());
                TfeClient auditor = client(owner.organizationTokens()
                        .regenerateForAuditTrail("acme", TokenOptions.builder().build())
                        .token()
                        .orElseThrow())) {
            AuditBatch first = auditor.auditTrail().readAfter(AuditCursor.start());
            assertThat(first.events()).map(AuditEvent::resourceType).containsExactly("authentication_token");

            List<String> created = IntStream.range(0, 1100)
                    .mapToObj(number -> {
                        fake.advance(Duration.ofSeconds(number == 0 ? 0 : 1));
                        return fake.createWorkspace("app" + number);
                    })
                    .toList();
            AuditBatch second = auditor.auditTrail()
                    .readAfter(AuditCursor.parse(first.cursor().toString()));

            assertThat(second.events())
                    .map(event -> event.resourceId().orElseThrow())
                    .isEqualTo(created);
            assertThat(auditor.auditTrail().readAfter(second.cursor()).events()).isEmpty();
        }
    }

    private TfeClient client(Secret token) {
        return TfeClient.builder().address(fake.address()).token(token).build();
    }
}
