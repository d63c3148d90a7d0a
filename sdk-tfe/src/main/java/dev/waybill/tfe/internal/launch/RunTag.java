package dev.waybill.tfe.internal.launch;

import dev.waybill.core.internal.Digests;
import dev.waybill.tfe.runs.Run;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The mark at the end of a run's message, which makes up for the API's lack of an idempotency key.
 *
 * @param key tells this run from every other, so that it is found after a lost reply
 * @param content stands for what the run was asked to do, so that a process with no checkpoint can take it over
 */
record RunTag(String key, String content) {
    /** Begins the content of a run that is found by its caller's key alone, and is never taken over or superseded. */
    static final String KEYED = "keyed";

    /** Begins the key of a run whose creator means to confirm it, and must be given the time to. */
    static final String ATTENDED = "x";

    private static final Pattern FORMAT = Pattern.compile("\\[waybill:1:(\\w+):(\\w+)]$");

    static Optional<RunTag> of(Run run) {
        return run.message()
                .map(FORMAT::matcher)
                .filter(Matcher::find)
                .map(found -> new RunTag(found.group(1), found.group(2)));
    }

    boolean isKeyed() {
        return content.startsWith(KEYED);
    }

    boolean isAttended() {
        return key.startsWith(ATTENDED);
    }

    boolean marks(Run run) {
        return of(run).filter(this::equals).isPresent();
    }

    static String shortDigest(String text) {
        return Digests.sha256Hex(text).substring(0, 16);
    }

    @Override
    public String toString() {
        return "[waybill:1:" + key + ":" + content + "]";
    }
}
