package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A commit message with variables in braces. Values are put in once, and never read as variables themselves. */
public final class MessageTemplate {
    private static final Pattern VARIABLE = Pattern.compile("\\{([A-Za-z]+)}");
    private static final List<String> NAMES =
            List.of("action", "name", "promise", "pipeline", "namespace", "resource", "destinations");

    public static final MessageTemplate KRATIX = new MessageTemplate("{action} from: {name}");

    /** What a commit is about. {@code work} is null for one that concerns destinations alone. */
    record Subject(
            boolean wroteFiles, String name, @Nullable WorkId work, List<String> destinations) {
        String valueOf(String variable) {
            Optional<WorkId> id = Optional.ofNullable(work);
            return switch (variable) {
                case "action" -> wroteFiles ? "Update" : "Delete";
                case "name" -> name;
                case "promise" -> id.map(WorkId::promise).orElse("");
                case "pipeline" -> id.flatMap(WorkId::pipeline).orElse("");
                case "namespace" -> id.map(WorkId::namespace).orElse("");
                case "resource" -> id.flatMap(WorkId::resource).orElse("");
                default -> String.join(", ", destinations);
            };
        }
    }

    private final String text;

    public MessageTemplate(String text) {
        if (text.isBlank() || text.indexOf('\0') >= 0) {
            throw new InvalidInputException("A commit message must not be blank or hold a NUL character.");
        }
        VARIABLE.matcher(text).results().forEach(match -> {
            if (!NAMES.contains(match.group(1))) {
                throw new InvalidInputException("The commit message " + Text.quote(text) + " has the unknown variable "
                        + match.group() + ". Use any of " + NAMES + ", and put other text in a trailer.");
            }
        });
        this.text = text;
    }

    String render(Subject subject, List<String> trailers) {
        String message = VARIABLE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(subject.valueOf(match.group(1))))
                .strip();
        return message + (trailers.isEmpty() ? "" : "\n\n" + String.join("\n", trailers)) + "\n";
    }
}
