package dev.waybill.testkit.internal.tfe.model;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything that the builder decides. A rate limit of 0 is none. */
public record Settings(
        int port,
        String token,
        String organization,
        boolean tls,
        boolean enterprise,
        Clock clock,
        Duration stepTime,
        Duration stateProcessingTime,
        Duration watchInterval,
        int rateLimit,
        int runListRateLimit,
        boolean deliverWebhooks,
        @Nullable Path terraform,
        Map<String, String> environment) {}
