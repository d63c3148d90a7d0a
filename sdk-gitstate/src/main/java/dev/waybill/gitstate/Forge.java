package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.stream.Stream;

/**
 * A kind of server that has pull requests. Compare with {@code equals}.
 *
 * @since 0.2
 */
public final class Forge extends Choice {
    /** GitHub and GitHub Enterprise Server. */
    public static final Forge GITHUB = new Forge("github");
    /** GitLab 15.6 or later, which calls them merge requests. */
    public static final Forge GITLAB = new Forge("gitlab");
    /** Gitea. */
    public static final Forge GITEA = new Forge("gitea");

    private Forge(String value) {
        super(value);
    }

    /**
     * The one named {@code github}, {@code gitlab} or {@code gitea}.
     *
     * @throws InvalidInputException for any other name
     */
    public static Forge parse(String name) {
        return Stream.of(GITHUB, GITLAB, GITEA)
                .filter(forge -> forge.value().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "Pull requests are not supported on " + Text.quote(name) + ". Give github, gitlab or gitea."));
    }
}
