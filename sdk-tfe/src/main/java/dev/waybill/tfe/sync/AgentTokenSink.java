package dev.waybill.tfe.sync;

import dev.waybill.tfe.sync.internal.agents.DirectorySink;
import java.nio.file.Path;

/**
 * Where the secrets of agent tokens are kept, by token name. The server shows a secret only once, so a token counts as
 * made only after {@link #put} has returned, and one whose secret has gone from here is revoked and replaced.
 *
 * <p>Give each spec a sink of its own. A method that throws stops the sync, which the next one carries on.
 */
public interface AgentTokenSink {
    /** Tells whether a secret is kept under the name. Called while planning, so it must change nothing. */
    boolean contains(String name);

    /** Keeps the token's secret durably under its name, in place of any earlier one. */
    void put(IssuedToken token);

    /** Drops the secret of a token that has been revoked. It may have gone already. */
    void remove(String name);

    /** Keeps each secret in a file that has the token's name and that only its owner can read. */
    static AgentTokenSink directory(Path directory) {
        return new DirectorySink(directory);
    }
}
