package dev.waybill.gitstate;

import dev.waybill.core.Sleeper;
import java.time.Clock;
import java.time.Duration;

/** What a store's builder was given. {@code path} is clean, and empty for the repository's root. */
record StoreSettings(
        String path,
        Author author,
        MessageTemplate message,
        Clock clock,
        Sleeper sleeper,
        Duration timeout,
        int maxAttempts,
        int queueCapacity) {}
