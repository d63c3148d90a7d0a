package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.git.SideDraft;
import dev.waybill.gitstate.internal.store.Topic;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A pull request's text. It starts with a comment that holds digests of the change and of the rest, so that what a
 * server or a person does to the text is not taken for a change.
 */
record Description(String title, String change, String body) {
    /** GitHub's limit is 65,536, and the others' are higher. */
    private static final int MOST_CHARACTERS = 60_000;

    private static final String MARKER = "<!-- waybill 1 ";
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** GitLab closes the issue of "fixes #1", "fixes GL-1" or a tracker's "fixes OPS-1" even from inside a fence. */
    private static final Pattern ISSUE_NUMBER =
            Pattern.compile("(?<=#|/issues/|/work_items/|/incident/|[A-Z][A-Z0-9_]{1,40}-)(?=[0-9])");

    static Description of(SideDraft draft) {
        Topic topic = draft.topic();
        List<Topic.Section> sections = new ArrayList<>(topic.review().sections());
        draft.reason().ifPresent(reason -> sections.add(new Topic.Section("Destination", reason)));
        StringBuilder body = new StringBuilder(fenced(topic.title(), 2000));
        for (Topic.Section section : sections) {
            body.append("\n### ")
                    .append(section.heading())
                    .append("\n\n")
                    .append(fenced(section.text(), MOST_CHARACTERS / sections.size()));
        }
        String title = topic.title();
        return new Description(title.substring(0, Math.min(title.length(), 250)), changeOf(draft), body.toString());
    }

    /** The text of one that no longer speaks for any change. */
    static String retired(Pull pull) {
        return "This change is no longer asked for.\n" + pull.description().replaceFirst(MARKER + "[^>]*-->", "");
    }

    static boolean isRetired(Pull pull) {
        return !pull.description().contains(MARKER);
    }

    /** What a person has put in front stays, since "Draft:" or "WIP:" there holds a pull request back. */
    String titleFor(Pull pull) {
        return pull.title().endsWith(title) ? pull.title() : title;
    }

    String text() {
        return marker() + "\n\n" + body;
    }

    boolean isOfSameChangeAs(Pull pull) {
        return pull.description().contains(MARKER + change);
    }

    /** Like {@link #isOfSameChangeAs}, without the cost of writing a body. */
    static boolean isOfSameChange(SideDraft draft, Pull pull) {
        return pull.description().contains(MARKER + changeOf(draft));
    }

    boolean isShownBy(Pull pull) {
        return pull.description().contains(marker());
    }

    private String marker() {
        return MARKER + change + " " + digest(body) + " -->";
    }

    private static String changeOf(SideDraft draft) {
        FileTree files = draft.draft();
        String ownFile = draft.topic().ownFile();
        String change = (ownFile == null ? files.changes().keySet() : Set.of(ownFile))
                .stream()
                        .map(path -> path + " "
                                + Optional.ofNullable(files.fileId(path))
                                        .map(ContentId::name)
                                        .orElse(""))
                        .collect(Collectors.joining("\n"));
        return digest(change);
    }

    private static String digest(String text) {
        return Digests.sha256Hex(text).substring(0, 20);
    }

    /** The fence is indented, because GitLab has taken a line that starts with a slash for a command even inside one. */
    private static String fenced(String text, int most) {
        for (int kept = Math.min(text.length(), most); ; kept = kept * 9 / 10) {
            int end = kept > 0 && Character.isHighSurrogate(text.charAt(kept - 1)) ? kept - 1 : kept;
            String shown = ISSUE_NUMBER
                    .matcher(text.substring(0, end))
                    .replaceAll("\u2060")
                    .replace('\0', '\uFFFD')
                    .replace(MARKER, "<!-- waybill\u2060 1 ");
            int longest = BACKTICKS
                    .matcher(shown)
                    .results()
                    .mapToInt(run -> run.end() - run.start())
                    .max()
                    .orElse(0);
            String fence = "`".repeat(Math.max(3, longest + 1));
            String block = (fence + "text\n" + shown.stripTrailing() + "\n" + fence).indent(2)
                    + (end < text.length() ? "\n" + (text.length() - end) + " more characters are left out.\n" : "");
            if (block.length() <= most) {
                return block;
            }
        }
    }
}
