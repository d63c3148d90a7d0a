package dev.waybill.tfe.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import dev.waybill.tfe.View;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Reads every documented webhook. */
class WebhookConformanceTest {
    @TestFactory
    Stream<DynamicTest> everySampleIsRead() throws IOException {
        Path index = Needs.shared("data/tfe/samples/index.tsv");
        List<String> files = Files.readAllLines(index).stream()
                .map(row -> List.of(row.split("\t", -1)))
                .filter(columns -> columns.contains("(webhook)"))
                .map(columns -> columns.get(0))
                .toList();
        assertThat(files).isNotEmpty();
        return files.stream()
                .map(file -> dynamicTest(file, () -> check(Files.readAllBytes(index.resolveSibling(file)))));
    }

    private static void check(byte[] body) throws ReflectiveOperationException {
        Value sent = Json.parse(body);
        View payload = sent.has("access_token")
                ? RunTaskRequest.parseUnverified(body)
                : NotificationPayload.parseUnverified(body);
        for (Method accessor : payload.getClass().getDeclaredMethods()) {
            if (accessor.getModifiers() == Modifier.PUBLIC) {
                assertThat(accessor.invoke(payload)).as(accessor.getName()).isNotNull();
            }
        }
        if (payload instanceof NotificationPayload notification) {
            assertThat(sent.toJson()).contains("\"trigger\":\"" + notification.trigger() + "\"");
            assertThat(notification.workspaceName().isEmpty()).isEqualTo(notification.isVerification());
        } else {
            assertThat(((RunTaskRequest) payload).callbackUrl().reveal()).endsWith("/callback");
        }
    }
}
