package dev.waybill.kubernetes.internal.pass;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * The settings that all of an operator's kinds share.
 *
 * @param namespaces empty for all of them
 */
public record Scope(Set<String> namespaces, Optional<String> labelSelector, Optional<Duration> resync, Clock clock) {
    Duration resyncOf(Kind kind) {
        return resync.orElseGet(kind::resync);
    }
}
