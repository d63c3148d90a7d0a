package dev.waybill.testkit;

import dev.waybill.core.InvalidInputException;
import dev.waybill.testkit.internal.tfe.frame.FaultEffect;
import dev.waybill.testkit.internal.tfe.frame.FaultRule;
import java.time.Duration;

/**
 * Something that goes wrong between a client and a {@link FakeTfe}. Immutable.
 *
 * <p>A new fault strikes the next request, once: {@code Fault.status(503).on("GET", "/runs/*").times(3)} narrows and
 * repeats it. Unless said otherwise the request has no effect on the server.
 */
public final class Fault {
    private final FaultRule rule;

    private Fault(FaultRule rule) {
        this.rule = rule;
    }

    /** Answers with this status, from 400 to 599, and a JSON:API error. */
    public static Fault status(int status) {
        return status(status, "Injected fault");
    }

    /** Answers with this status, from 400 to 599, and a JSON:API error with this {@code detail}. */
    public static Fault status(int status, String detail) {
        return of(FaultEffect.error(errorStatus(status), detail));
    }

    /** Answers with this status, from 400 to 599, and an HTML page, as a proxy does. */
    public static Fault proxyError(int status) {
        return of(FaultEffect.page(errorStatus(status)));
    }

    /** Answers 429, with {@code X-RateLimit-Reset} asking for this wait. */
    public static Fault rateLimited(Duration reset) {
        return of(FaultEffect.rateLimited(reset));
    }

    /** Closes the connection without acting on the request. */
    public static Fault dropRequest() {
        return of(FaultEffect.drop());
    }

    /** Acts on the request, then closes the connection without a reply. */
    public static Fault dropReply() {
        return dropRequest().afterActing();
    }

    /** Acts on the request, then holds the true reply back for this much real time. */
    public static Fault delay(Duration delay) {
        return of(FaultEffect.delay(delay)).afterActing();
    }

    /**
     * Strikes only matching requests.
     *
     * @param method such as {@code POST}, or {@code *} for any
     * @param path as in {@link RecordedRequest#path()}; {@code *} matches within a segment and {@code **} across them
     */
    public Fault on(String method, String path) {
        return new Fault(new FaultRule(rule.effect(), rule.acts(), method, path, rule.skip(), rule.times()));
    }

    /** Strikes this many times; {@link Integer#MAX_VALUE} lasts until the faults are cleared. */
    public Fault times(int count) {
        return new Fault(
                new FaultRule(rule.effect(), rule.acts(), rule.method(), rule.path(), rule.skip(), counted(count)));
    }

    /** Lets this many matching requests pass first. */
    public Fault skipping(int count) {
        return new Fault(
                new FaultRule(rule.effect(), rule.acts(), rule.method(), rule.path(), counted(count), rule.times()));
    }

    /** Lets the request take effect before the fault replaces its reply, as when a gateway times out. */
    public Fault afterActing() {
        return new Fault(new FaultRule(rule.effect(), true, rule.method(), rule.path(), rule.skip(), rule.times()));
    }

    FaultRule rule() {
        return rule;
    }

    private static Fault of(FaultEffect effect) {
        return new Fault(new FaultRule(effect, false, "*", "**", 0, 1));
    }

    private static int errorStatus(int status) {
        if (status < 400 || status > 599) {
            throw new InvalidInputException("A fault's status must be from 400 to 599, but is " + status + ".");
        }
        return status;
    }

    private static int counted(int count) {
        if (count < 0) {
            throw new InvalidInputException("A fault's count must not be negative, but is " + count + ".");
        }
        return count;
    }
}
