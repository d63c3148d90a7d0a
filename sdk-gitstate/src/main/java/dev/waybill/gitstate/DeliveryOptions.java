package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.gitstate.internal.dispatch.Choices;
import dev.waybill.gitstate.internal.dispatch.MessageTemplate;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The choices of one delivery or withdrawal. The defaults destroy nothing unasked. Immutable. */
public final class DeliveryOptions {
    private static final DeliveryOptions DEFAULTS = new DeliveryOptions(Choices.DEFAULTS);

    private final Choices choices;

    private DeliveryOptions(Choices choices) {
        this.choices = choices;
    }

    /** What the calls without options use. */
    public static DeliveryOptions defaults() {
        return DEFAULTS;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * A builder that starts from these options.
     *
     * @since 0.2
     */
    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.misplaced = choices.misplaced();
        builder.allowPartial = choices.allowsPartial();
        builder.allowEmpty = choices.allowsEmpty();
        builder.overwriteUnowned = choices.overwritesUnowned();
        builder.keepFiles = choices.keepsFiles();
        builder.message = choices.message();
        builder.author = choices.author();
        builder.trailers.addAll(choices.trailers());
        builder.expected = choices.expected();
        builder.placeholder = choices.placeholder();
        builder.guard = choices.guard();
        builder.sections.addAll(choices.review().sections());
        builder.proposeAgain = choices.review().again();
        return builder;
    }

    Choices choices() {
        return choices;
    }

    /** Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private static final int MOST_SECTIONS = 10;
        private static final Pattern HEADING = Pattern.compile("[\\p{L}\\p{N} ]{1,60}");
        private static final Pattern TRAILER_KEY = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]*");

        private MisplacedPolicy misplaced = MisplacedPolicy.REFUSE;
        private boolean allowPartial;
        private boolean allowEmpty;
        private boolean overwriteUnowned;
        private boolean keepFiles;
        private @Nullable MessageTemplate message;
        private @Nullable Author author;
        private final List<String> trailers = new ArrayList<>();
        private @Nullable String expected;
        private Function<String, FileSet> placeholder = Choices.DEFAULTS.placeholder();
        private Accessor.Guard guard = Choices.DEFAULTS.guard();

        private final List<Topic.Section> sections = new ArrayList<>();
        private boolean proposeAgain;

        private Builder() {}

        /** {@link MisplacedPolicy#REFUSE} by default. */
        public Builder misplaced(MisplacedPolicy policy) {
            misplaced = Objects.requireNonNull(policy);
            return this;
        }

        /** Delivers the groups that have a destination even if others have none, as Kratix does. */
        public Builder allowPartial(boolean allow) {
            allowPartial = allow;
            return this;
        }

        /** Lets work with no files remove what it placed before. */
        public Builder allowEmpty(boolean allow) {
            allowEmpty = allow;
            return this;
        }

        /**
         * In mode {@code none}, takes over files that belong to no placement, such as those that a person wrote. They
         * are deleted when the work is withdrawn. Another placement's files and placeholders are still refused.
         */
        public Builder overwriteUnowned(boolean overwrite) {
            overwriteUnowned = overwrite;
            return this;
        }

        /**
         * Ends placements without deleting their files, which then belong to nobody. This holds for a withdrawal, and
         * for the groups that a delivery drops or moves.
         */
        public Builder keepFiles(boolean keep) {
            keepFiles = keep;
            return this;
        }

        /** Replaces the store's template; see {@link GitStateStore.Builder#commitMessage}. */
        public Builder commitMessage(String template) {
            message = new MessageTemplate(template);
            return this;
        }

        /** Adds {@code key: value} to the end of the message. The value may be any text; it is kept to one line. */
        public Builder trailer(String key, String value) {
            if (!TRAILER_KEY.matcher(key).matches()) {
                throw new InvalidInputException(
                        "The trailer key " + Text.quote(key) + " is not valid. Use letters, digits and '-'.");
            }
            trailers.add(key + ": " + Text.oneLine(value));
            return this;
        }

        /** The commit's author. The store's own stays its committer. {@code email} may be empty. */
        public Builder author(String name, String email) {
            author = new Author(name, email);
            return this;
        }

        /**
         * Has a dispatcher refuse, with the reason {@code CHANGED}, unless the stores still hold of this work what they
         * held at the preview with this {@link Delivery#basis()}. So a slow caller cannot undo a later one.
         *
         * @since 0.2
         */
        public Builder expecting(String basis) {
            expected = Objects.requireNonNull(basis);
            return this;
        }

        Builder guard(Accessor.Guard guard) {
            this.guard = Objects.requireNonNull(guard);
            return this;
        }

        Builder placeholder(Function<String, FileSet> byDestination) {
            placeholder = Objects.requireNonNull(byDestination);
            return this;
        }

        /**
         * Adds a section to a pull request's description, such as the request as its author wrote it. The text is shown
         * as it is, never as Markdown, and is cut if it is long. A store that pushes ignores it.
         *
         * @param heading up to 60 letters, digits and spaces
         * @since 0.2
         */
        public Builder describe(String heading, String text) {
            if (!HEADING.matcher(heading).matches() || sections.size() == MOST_SECTIONS) {
                throw new InvalidInputException("The section " + Text.quote(heading) + " cannot be added. Give at most "
                        + MOST_SECTIONS + ", each headed by up to 60 letters, digits and spaces.");
            }
            sections.add(new Topic.Section(heading, Objects.requireNonNull(text)));
            return this;
        }

        /**
         * Opens a new pull request even if the last one held this same change and was closed.
         *
         * @since 0.2
         */
        public Builder proposeAgain(boolean again) {
            proposeAgain = again;
            return this;
        }

        /** The builder stays usable. */
        public DeliveryOptions build() {
            return new DeliveryOptions(new Choices(
                    misplaced,
                    allowPartial,
                    allowEmpty,
                    overwriteUnowned,
                    keepFiles,
                    message,
                    author,
                    List.copyOf(trailers),
                    expected,
                    placeholder,
                    guard,
                    new Topic.Review(List.copyOf(sections), proposeAgain)));
        }
    }
}
