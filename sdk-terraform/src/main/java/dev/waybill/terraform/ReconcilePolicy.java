package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.internal.reconcile.UnitPolicy;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Reconciler} asks of one unit, and when. Immutable.
 *
 * <pre>{@code
 * ReconcilePolicy policy = ReconcilePolicy.builder(UnitRequest.apply(Approval.refusingDestruction()))
 *         .interval(Duration.ofMinutes(30))
 *         .watch(source, Duration.ofMinutes(1))
 *         .build();
 * }</pre>
 */
public final class ReconcilePolicy {
    private final Builder settings;

    private ReconcilePolicy(Builder settings) {
        this.settings = settings;
    }

    /** Starts a policy that makes this request every ten minutes, retries without limit, and destroys nothing on deletion. */
    public static Builder builder(UnitRequest request) {
        return new Builder(request);
    }

    /** A builder that starts from this policy. */
    public Builder toBuilder() {
        return settings.copy();
    }

    /** What the unit is asked each time, before its dependencies' outputs are added. */
    public UnitRequest request() {
        return settings.request;
    }

    /** The time from the end of one attempt to the next; empty if the unit runs only when something wakes it. */
    public Optional<Duration> interval() {
        return Optional.ofNullable(settings.interval);
    }

    /** The request that deletion makes; empty if deletion keeps the resources. */
    public Optional<UnitRequest> onDeletion() {
        return Optional.ofNullable(settings.onDeletion);
    }

    /** Whether the policy itself suspends the unit. */
    public boolean isSuspended() {
        return settings.suspended;
    }

    /** The wait after this many failures in a row, from one up; empty once the retries are used up. */
    public Optional<Duration> retryDelay(int failures) {
        return failures > settings.maxRetries ? Optional.empty() : Optional.of(settings.backoff.after(failures));
    }

    UnitPolicy inFull() {
        return new UnitPolicy(this, Optional.ofNullable(settings.watched), settings.watchInterval);
    }

    /** Collects a policy's settings. A duration must be above zero and at most a hundred years. Not thread-safe. */
    public static final class Builder {
        private static final Duration LONGEST = Duration.ofDays(36_500);

        private UnitRequest request;
        private @Nullable Duration interval = Duration.ofMinutes(10);
        private Backoff backoff = Backoff.doubling(Duration.ofSeconds(15), Duration.ofMinutes(10));
        private int maxRetries = Integer.MAX_VALUE;
        private @Nullable Source watched;
        private Duration watchInterval = LONGEST;
        private @Nullable UnitRequest onDeletion;
        private boolean suspended;

        private Builder(UnitRequest request) {
            this.request = requireNonNull(request, "request");
        }

        /** Replaces the request. {@link UnitRequest#plan()} only reports drift. */
        public Builder request(UnitRequest request) {
            this.request = requireNonNull(request, "request");
            return this;
        }

        /** How long after an attempt ends to look for drift. */
        public Builder interval(Duration interval) {
            this.interval = checked("interval", interval);
            return this;
        }

        /** Never looks for drift. The unit still runs at first, when woken, and to retry a failure. */
        public Builder noInterval() {
            this.interval = null;
            return this;
        }

        /**
         * The wait after a failure, which doubles from {@code first} up to {@code longest}: by default from 15 seconds
         * to 10 minutes. Give one duration twice for a steady pace.
         */
        public Builder retryBackoff(Duration first, Duration longest) {
            if (checked("first retry delay", first).compareTo(checked("longest retry delay", longest)) > 0) {
                throw new InvalidInputException(
                        "The first retry delay, " + first + ", must not exceed the longest, " + longest);
            }
            this.backoff = Backoff.doubling(first, longest);
            return this;
        }

        /** How many retries may follow a failure before the unit stalls until it is woken. Zero allows one attempt. */
        public Builder maxRetries(int retries) {
            if (retries < 0) {
                throw new InvalidInputException(
                        "A retry limit must not be negative, but is " + retries + "; leave it unset for no limit");
            }
            this.maxRetries = retries;
            return this;
        }

        /**
         * Asks for the source's {@linkplain Source#revision() revision} this often, and wakes the unit when it changes.
         * Units that watch the same source object share the question.
         */
        public Builder watch(Source source, Duration every) {
            this.watchInterval = checked("watch interval", every);
            this.watched = requireNonNull(source, "source");
            return this;
        }

        /** Makes {@link Reconciler#delete} run this request, from {@link UnitRequest#destroy}, and wait for its success. */
        public Builder destroyOnDeletion(UnitRequest destroy) {
            if (!destroy.isDestroy() || destroy.isPlanOnly()) {
                throw new InvalidInputException(
                        "Deletion needs a request from UnitRequest.destroy, but this one is to " + destroy);
            }
            this.onDeletion = destroy;
            return this;
        }

        /** Makes {@link Reconciler#delete} leave the resources and the state alone, which is the default. */
        public Builder retainOnDeletion() {
            this.onDeletion = null;
            return this;
        }

        /** Suspends the unit for as long as this policy applies, whatever {@link Reconciler#resume} is told. */
        public Builder suspended(boolean suspended) {
            this.suspended = suspended;
            return this;
        }

        /** Makes the policy. The builder can be used again. */
        public ReconcilePolicy build() {
            return new ReconcilePolicy(copy());
        }

        private Builder copy() {
            Builder copy = new Builder(request);
            copy.interval = interval;
            copy.backoff = backoff;
            copy.maxRetries = maxRetries;
            copy.watched = watched;
            copy.watchInterval = watchInterval;
            copy.onDeletion = onDeletion;
            copy.suspended = suspended;
            return copy;
        }

        private static Duration checked(String what, Duration duration) {
            return Durations.positive("The " + what, duration);
        }
    }
}
