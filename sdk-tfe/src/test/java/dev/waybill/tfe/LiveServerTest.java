package dev.waybill.tfe;

import dev.waybill.core.Secret;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes the {@link Tour} on a real server, in a workspace that it creates and deletes. It reads only its own
 * variables, so a token or an address that is in the environment for other purposes is never used.
 */
@EnabledIfEnvironmentVariable(named = "WAYBILL_LIVE_TFE_ADDRESS", matches = ".+")
class LiveServerTest {
    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void aWorkspaceLivesItsWholeLife(@TempDir Path scratch) {
        try (TfeClient tfe = TfeClient.builder()
                .address(URI.create(variable("ADDRESS")))
                .token(Secret.of(variable("TOKEN")))
                .build()) {
            Tour.take(tfe, variable("ORGANIZATION"), "waybill-test-" + UUID.randomUUID(), scratch);
        }
    }

    private static String variable(String suffix) {
        String name = "WAYBILL_LIVE_TFE_" + suffix;
        return Objects.requireNonNull(System.getenv(name), "Set " + name + " too.");
    }
}
