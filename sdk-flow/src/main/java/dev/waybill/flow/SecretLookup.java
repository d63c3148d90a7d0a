package dev.waybill.flow;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Text;
import java.util.Optional;

/**
 * Gives a flow the secret that a request refers to. It is asked at each use, from any thread.
 *
 * <pre>{@code
 * SecretLookup lookup = reference -> vault.find(reference.namespace(), reference.text());
 * }</pre>
 *
 * <p>A requester chooses the text, so look only among the secrets that the request's namespace may use.
 *
 * @since 0.2
 */
@FunctionalInterface
public interface SecretLookup {
    /**
     * Empty if there is no such secret, or the request may not have it. An {@link InvalidInputException} refuses the request
     * in its own words. Any other exception is an outage: the flow tries again until its timeout, and shows only the
     * exception's class.
     */
    Optional<Secret> find(Reference reference);

    /** One request's reference to a secret. Immutable. */
    final class Reference {
        private final String promise;
        private final String namespace;
        private final String requestName;
        private final String text;

        private Reference(String promise, String namespace, String requestName, String text) {
            this.promise = promise;
            this.namespace = namespace;
            this.requestName = requestName;
            this.text = text;
        }

        /** A reference from its parts. */
        public static Reference of(String promise, String namespace, String requestName, String text) {
            return new Reference(promise, namespace, requestName, text);
        }

        /** The name of the request's Promise. */
        public String promise() {
            return promise;
        }

        /** The request's namespace. */
        public String namespace() {
            return namespace;
        }

        /** The request's name. */
        public String requestName() {
            return requestName;
        }

        /** What the request says, such as a secret's name. */
        public String text() {
            return text;
        }

        @Override
        public String toString() {
            return Text.quote(text) + " of " + promise + "/" + namespace + "/" + requestName;
        }
    }
}
