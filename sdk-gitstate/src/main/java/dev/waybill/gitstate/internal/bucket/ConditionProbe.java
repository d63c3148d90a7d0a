package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.gitstate.GitException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Many servers accept a condition and ignore it, which only a trial can show. */
final class ConditionProbe {
    private static final String NO_SUCH_ETAG = "\"00000000000000000000000000000000\"";

    private ConditionProbe() {}

    /** Writes one object in the record's directory, tries each condition on it, and deletes it. */
    static void require(Bucket bucket, String storePrefix) {
        String key = storePrefix + ".waybill/probe-" + UUID.randomUUID();
        byte[] content = "A trial of conditional writes. It is safe to delete.\n".getBytes(UTF_8);
        bucket.put(key, content, null);
        List<String> ignored = new ArrayList<>();
        if (bucket.put(key, content, null).isPresent()) {
            ignored.add("If-None-Match on PUT");
        }
        if (bucket.put(key, content, NO_SUCH_ETAG).isPresent()) {
            ignored.add("If-Match on PUT");
        }
        if (bucket.delete(key, NO_SUCH_ETAG)) {
            ignored.add("If-Match on DELETE");
        }
        String etag = bucket.get(key).map(Blob::tag).orElse(null);
        if (etag != null && !bucket.delete(key, etag)) {
            ignored.add("its own ETag");
        }
        if (!ignored.isEmpty()) {
            throw API.gitException(
                    GitException.Reason.CONFIGURATION,
                    "The server of " + bucket + " ignores " + String.join(" and ", ignored)
                            + ", so racing writers could take each other's files. " + Bucket.SINGLE_WRITER,
                    null);
        }
    }
}
