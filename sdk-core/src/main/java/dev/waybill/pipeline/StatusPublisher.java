package dev.waybill.pipeline;

import dev.waybill.core.Value;

/** Carries out {@link KratixSdk#publishStatus}. Implement it to record updates in a test, or to use another client. */
@FunctionalInterface
public interface StatusPublisher {
    /**
     * Applies the update as a JSON merge patch to the object's status, except that conditions merge by type. Returns
     * once the change is stored, and throws if it is not.
     */
    void publish(Update update);

    /** One change to one object's status. Immutable. */
    final class Update {
        private final Resource resource;
        private final String plural;
        private final Value status;

        private Update(Resource resource, String plural, Value status) {
            this.resource = resource;
            this.plural = plural;
            this.status = status;
        }

        /** For testing a publisher without a {@link KratixSdk}. */
        public static Update of(Resource resource, String plural, Value status) {
            return new Update(resource, plural, status);
        }

        /** The request or Promise to change. */
        public Resource resource() {
            return resource;
        }

        /** The plural by which the API server knows its kind; empty if Kratix did not say. */
        public String plural() {
            return plural;
        }

        /** The keys to change, without an enclosing {@code status}. */
        public Value status() {
            return status;
        }
    }
}
