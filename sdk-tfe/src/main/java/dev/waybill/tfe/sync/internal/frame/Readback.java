package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import dev.waybill.tfe.sync.SyncStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the server to what it was sent. It answers 200 to an attribute that it does not know or will not change, so
 * only the reply shows whether a write took effect. Messages name attributes and never their values.
 *
 * @param memory remembers which attributes the reply lacked, so that they are not sent again in every sync
 */
public record Readback(Session session, String subject, Memory memory) {
    private static final String UNKNOWN = "unknownAttributes";

    /** What a write could change. An attribute that the server has shown it does not have blocks the step instead. */
    public Diff toWrite(Value wanted, Value actual) {
        List<String> sentInVain = memory.find(UNKNOWN).map(Value::asStringList).orElse(List.of());
        List<String> unknown = Diff.between(wanted, actual).absent().stream()
                .filter(sentInVain::contains)
                .toList();
        reportUnknown(unknown);
        Map<String, Value> writable = new LinkedHashMap<>(wanted.asMap());
        unknown.forEach(writable::remove);
        return Diff.between(Value.of(writable), actual);
    }

    /** Blocks the step unless the reply to a write is as wanted. */
    public void check(Value wanted, Value reply) {
        Diff left = Diff.between(wanted, reply);
        List<String> unknown = left.absent();
        if (unknown.isEmpty()) {
            memory.remove(UNKNOWN);
        } else {
            memory.put(UNKNOWN, unknown);
        }
        reportUnknown(unknown);
        List<String> kept = left.changed().asMap().keySet().stream()
                .filter(key -> !unknown.contains(key))
                .toList();
        if (!kept.isEmpty()) {
            session.report(
                    SyncStatus.BLOCKED,
                    "The server accepted the %s, but has another value for %s. Check what the organization and the token allow, or change the spec."
                            .formatted(subject, String.join(", ", kept)));
        }
    }

    private void reportUnknown(List<String> attributes) {
        if (!attributes.isEmpty()) {
            session.report(
                    SyncStatus.BLOCKED,
                    "This server does not know %s of the %s. Take that out of the spec."
                            .formatted(String.join(", ", attributes), subject));
        }
    }
}
