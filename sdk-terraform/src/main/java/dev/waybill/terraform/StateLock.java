package dev.waybill.terraform;

import dev.waybill.core.internal.GoDuration;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A lock on a state, as Terraform described it when it could not take it. */
public final class StateLock {
    private static final Pattern GO_TIME = Pattern.compile("(\\S+) (\\S+) ([+-]\\d\\d)(\\d\\d).*");

    private final String id;
    private final String holder;
    private final String operation;
    private final @Nullable Instant created;
    private final Instant seen;

    private StateLock(String id, String holder, String operation, @Nullable Instant created, Instant seen) {
        this.id = id;
        this.holder = holder;
        this.operation = operation;
        this.created = created;
        this.seen = seen;
    }

    /** Reads the "Lock Info" in an error's detail; empty if the error has none, as when the backend is down. */
    static Optional<StateLock> describedBy(String detail, Instant now) {
        int start = detail.indexOf("Lock Info:");
        String info = start < 0 ? "" : detail.substring(start);
        String id = field(info, "ID");
        return id.isEmpty()
                ? Optional.empty()
                : Optional.of(new StateLock(
                        id, field(info, "Who"), field(info, "Operation"), instant(field(info, "Created")), now));
    }

    /** What {@link CliUnit#forceUnlock} needs. */
    public String id() {
        return id;
    }

    /** Who took the lock, usually as {@code user@host}; empty text if the backend does not say. */
    public String holder() {
        return holder;
    }

    /** What the holder was doing, such as {@code OperationTypeApply}; empty text if the backend does not say. */
    public String operation() {
        return operation;
    }

    /** When the lock was taken, by the holder's clock. */
    public Optional<Instant> created() {
        return Optional.ofNullable(created);
    }

    /** How old the lock was when it was met, in whole seconds. */
    public Optional<Duration> age() {
        return created()
                .map(time -> Duration.ofSeconds(
                        Math.max(0, Duration.between(time, seen).toSeconds())));
    }

    @Override
    public String toString() {
        return "lock " + id + (holder.isEmpty() ? "" : ", held by " + holder)
                + age().map(age -> " for " + GoDuration.format(age)).orElse("");
    }

    private static String field(String info, String name) {
        Matcher line = Pattern.compile("(?m)^ *" + name + ":(.*)").matcher(info);
        return line.find() ? line.group(1).strip() : "";
    }

    private static @Nullable Instant instant(String goTime) {
        try {
            Instant time = OffsetDateTime.parse(GO_TIME.matcher(goTime).replaceFirst("$1T$2$3:$4"))
                    .toInstant();
            // Go prints a time that was never set as one in the year 1.
            return time.isAfter(Instant.EPOCH) ? time : null;
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
