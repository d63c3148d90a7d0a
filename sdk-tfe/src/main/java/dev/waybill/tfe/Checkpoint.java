package dev.waybill.tfe;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one step must tell the next, which may be in another process. A step records what it is about to
 * send before sending it, so that a lost reply leaves a trace. Stored as versioned JSON with no secrets.
 */
final class Checkpoint {
    private static final int VERSION = 1;

    /** When the current wait began; null while a person is awaited, as that time does not count. */
    @Nullable
    Instant since;

    // The run being followed.
    @Nullable
    String run;

    @Nullable
    String url;

    @Nullable
    String reported;

    @Nullable
    Instant confirmationSentAt;

    boolean confirmed;
    boolean held;
    long planLogOffset;
    long applyLogOffset;

    // A run that a unit creates.
    @Nullable
    String workspace;

    @Nullable
    String key;

    @Nullable
    String request;

    @Nullable
    String configuration;

    @Nullable
    String variables;

    @Nullable
    String upload;

    @Nullable
    Instant creationSentAt;

    @Nullable
    Instant notBefore;

    boolean surveyed;
    boolean superseded;
    int attempt;

    // A run that a commit starts.
    @Nullable
    String commit;

    @Nullable
    String seenRun;

    @Nullable
    Instant idleSince;

    /** Reads {@link #toText()}, or a bare run id. */
    static Checkpoint parse(String text) {
        Checkpoint read = new Checkpoint();
        if (!text.strip().startsWith("{")) {
            read.run = text.strip();
            return read;
        }
        Value json = Json.parse(text, "The run checkpoint");
        if (json.get("version").asInt() != VERSION) {
            throw json.get("version")
                    .invalid("is " + json.get("version") + ", but this version of Waybill reads only " + VERSION
                            + "; upgrade Waybill, or follow the run by its id");
        }
        read.since = instant(json, "since");
        read.run = text(json, "run");
        read.url = text(json, "url");
        read.reported = text(json, "reported");
        read.confirmationSentAt = instant(json, "confirmationSentAt");
        read.confirmed = flag(json, "confirmed");
        read.held = flag(json, "held");
        read.planLogOffset = json.find("planLogOffset").map(Value::asLong).orElse(0L);
        read.applyLogOffset = json.find("applyLogOffset").map(Value::asLong).orElse(0L);
        read.workspace = text(json, "workspace");
        read.key = text(json, "key");
        read.request = text(json, "request");
        read.configuration = text(json, "configuration");
        read.variables = text(json, "variables");
        read.upload = text(json, "upload");
        read.creationSentAt = instant(json, "creationSentAt");
        read.notBefore = instant(json, "notBefore");
        read.surveyed = flag(json, "surveyed");
        read.superseded = flag(json, "superseded");
        read.attempt = json.find("attempt").map(Value::asInt).orElse(0);
        read.commit = text(json, "commit");
        read.seenRun = text(json, "seenRun");
        read.idleSince = instant(json, "idleSince");
        return read;
    }

    String toText() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("since", since);
        json.put("run", run);
        json.put("url", url);
        json.put("reported", reported);
        json.put("confirmationSentAt", confirmationSentAt);
        json.put("confirmed", confirmed);
        json.put("held", held);
        json.put("planLogOffset", planLogOffset);
        json.put("applyLogOffset", applyLogOffset);
        json.put("workspace", workspace);
        json.put("key", key);
        json.put("request", request);
        json.put("configuration", configuration);
        json.put("variables", variables);
        json.put("upload", upload);
        json.put("creationSentAt", creationSentAt);
        json.put("notBefore", notBefore);
        json.put("surveyed", surveyed);
        json.put("superseded", superseded);
        json.put("attempt", attempt);
        json.put("commit", commit);
        json.put("seenRun", seenRun);
        json.put("idleSince", idleSince);
        json.values().removeIf(value -> value == null || List.of(false, 0, 0L).contains(value));
        json.put("version", VERSION);
        return Value.of(json).toJson();
    }

    /** Stops the deadline's clock until the next step. */
    Checkpoint paused() {
        since = null;
        idleSince = null;
        return this;
    }

    /** Forgets the run, and how it was created, to create or follow another. */
    void forgetRun() {
        run = null;
        url = null;
        confirmationSentAt = null;
        confirmed = false;
        held = false;
        planLogOffset = 0;
        applyLogOffset = 0;
        configuration = null;
        variables = null;
        upload = null;
        creationSentAt = null;
        surveyed = false;
        superseded = false;
    }

    private static @Nullable String text(Value json, String name) {
        return json.find(name).map(Value::asString).orElse(null);
    }

    private static @Nullable Instant instant(Value json, String name) {
        return json.find(name).map(Value::asInstant).orElse(null);
    }

    private static boolean flag(Value json, String name) {
        return json.find(name).map(Value::asBoolean).orElse(false);
    }
}
