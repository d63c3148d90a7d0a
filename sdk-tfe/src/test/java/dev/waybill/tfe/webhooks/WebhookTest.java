package dev.waybill.tfe.webhooks;

import static dev.waybill.tfe.StubApi.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.tfe.runs.RunStatus;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest {
    private static final Secret KEY = Secret.of("clé");
    private static final byte[] BODY = bytes("{'payload_version':1,'notifications':[{'trigger':'verification'}]}");

    /** From {@code openssl dgst -sha512 -hmac}. */
    private static final String SIGNATURE = "0aae4ffc3d9b4144fd9fb07fb0e0a0b9619bcb82915049e92ef5d9475b114203"
            + "ce1a3a83cacc10792b533665e67bc9d3ef43b717ae95eb3bceada80ac3a7fbc1";

    @Test
    void acceptsTheServersSignature() {
        assertThat(NotificationPayload.verify(BODY, SIGNATURE, KEY).isVerification())
                .isTrue();
        assertThat(RunTaskRequest.verify(BODY, SIGNATURE.toUpperCase(Locale.ROOT), KEY)
                        .attributes())
                .isEqualTo(Json.parse(BODY));
    }

    @Test
    void anyChangeToTheBodyOrTheSignatureIsRefusedBeforeParsing() {
        Random random = new Random(13);
        for (int i = 0; i < 200; i++) {
            byte[] changed = BODY.clone();
            changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
            String cut = SIGNATURE.substring(0, random.nextInt(SIGNATURE.length()));

            assertThatThrownBy(() -> NotificationPayload.verify(changed, SIGNATURE, KEY))
                    .isInstanceOf(InvalidSignatureException.class);
            assertThatThrownBy(() -> RunTaskRequest.verify(BODY, cut, KEY))
                    .isInstanceOf(InvalidSignatureException.class);
        }
    }

    @Test
    void refusesAMissingSignatureAWrongKeyAndAnEmptyKey() {
        assertThatThrownBy(() -> RunTaskRequest.verify(BODY, null, KEY))
                .hasMessageContaining("no X-TFC-Task-Signature");
        assertThatThrownBy(() -> RunTaskRequest.verify(BODY, SIGNATURE, Secret.of("cle")))
                .hasMessageContaining("does not match")
                .hasMessageNotContaining(SIGNATURE);
        assertThatThrownBy(() -> RunTaskRequest.verify(BODY, "", Secret.of("")))
                .hasMessageContaining("anyone could sign");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'payload_version':1,'run_id':'run-1','workspace_name':'a','notifications':[{'trigger':'x:y','run_status':'canceled'}]}",
                "{'payload_version':'2','trigger':'x:y','details':{'run_external_id':'run-1','workspace_name':'a','run_status':'canceled'}}"
            })
    void readsBothVersionsAlike(String body) {
        NotificationPayload payload = NotificationPayload.parseUnverified(bytes(body));

        assertThat(payload.trigger().value()).isEqualTo("x:y");
        assertThat(payload.runId()).contains("run-1");
        assertThat(payload.workspaceName()).contains("a");
        assertThat(payload.runStatus()).contains(RunStatus.CANCELED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'payload_version':3} | Upgrade",
                "{} | payload_version",
                "[] | payload_version",
                "{'payload_version':'x'} | whole number"
            })
    void refusesWhatIsNotAKnownPayload(String body, String cause) {
        assertThatThrownBy(() -> NotificationPayload.parseUnverified(bytes(body)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aRunTasksTokenIsASecretAndMarksTheTestCall() {
        RunTaskRequest request =
                RunTaskRequest.parseUnverified(bytes("{'payload_version':1,'access_token':'test-token'}"));

        assertThat(request.isVerification()).isTrue();
        assertThat(request + " " + request.accessToken()).doesNotContain("test-token");
    }

    private static byte[] bytes(String text) {
        return json(text).toJson().getBytes(UTF_8);
    }
}
