package dev.waybill.gitstate.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The ways of proving who we are to a server. */
public interface Credentials {
    record SshKey(Secret text, @Nullable Secret passphrase) implements Credentials {}

    /** The value of HTTP's {@code Authorization} header. */
    record Header(Secret value) implements Credentials {
        public static Header basic(String username, Secret password) {
            if (username.contains(":")) {
                throw new InvalidInputException(
                        "A Git user name cannot contain a colon. Give the password separately.");
            }
            byte[] pair = (username + ":" + password.reveal()).getBytes(UTF_8);
            return new Header(Secret.of("Basic " + Base64.getEncoder().encodeToString(pair)));
        }

        public static Header token(Secret token) {
            return basic("x-access-token", checked(token));
        }

        public static Header bearer(Secret token) {
            return new Header(Secret.of("Bearer " + checked(token).reveal()));
        }

        private static Secret checked(Secret token) {
            String text = PastedText.clean(token.reveal());
            if (text.isEmpty() || !text.chars().allMatch(c -> c > ' ' && c < 0x7f)) {
                throw new InvalidInputException(
                        "The Git token is empty, or holds white space or characters outside ASCII. Check how it was copied.");
            }
            return Secret.of(text);
        }
    }
}
