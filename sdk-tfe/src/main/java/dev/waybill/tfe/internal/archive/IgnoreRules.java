package dev.waybill.tfe.internal.archive;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A {@code .terraformignore}, read as Terraform reads it, which is not as Git would. A rule matches whole paths, so
 * {@code build} drops a file of that name and only {@code build/} drops a folder's contents. Only a leading slash
 * anchors a rule. The last rule to match decides, even inside an excluded folder.
 *
 * <p>Unlike in Terraform, {@code +}, {@code (} and the like stand for themselves.
 */
public final class IgnoreRules {
    public static final String FILE = ".terraformignore";

    private static final List<String> DEFAULTS = List.of(".terraform/", "!.terraform/modules/", ".git/");

    private final List<Rule> rules;

    private IgnoreRules(List<Rule> rules) {
        this.rules = rules;
    }

    /** The rules at the top of a tree, which need not have any. */
    public static IgnoreRules read(Path root) {
        Path file = root.resolve(FILE);
        try {
            // A link that leads nowhere is not "no rules", which would upload what they keep back.
            return parse(Files.exists(file, LinkOption.NOFOLLOW_LINKS) ? Files.readAllBytes(file) : new byte[0]);
        } catch (IOException failure) {
            throw Disk.unreadable(file, failure);
        }
    }

    public static IgnoreRules parse(byte[] file) {
        String text = new String(file, StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
            // Read wrongly, the rules would match nothing and upload what they were written to keep back.
            throw new InvalidInputException(FILE + " is not UTF-8 text. Save it as UTF-8.");
        }
        return new IgnoreRules(
                Stream.concat(DEFAULTS.stream(), Text.withoutBom(text).lines())
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.equals("!"))
                        .map(IgnoreRules::rule)
                        .toList());
    }

    /** Takes a relative path with slashes. */
    public boolean excludes(String path) {
        int[] characters = path.codePoints().toArray();
        boolean excluded = false;
        for (Rule rule : rules) {
            if (rule.paths().matches(characters)) {
                excluded = !rule.negated();
            }
        }
        return excluded;
    }

    /** Whether a folder, given with its trailing slash, need not be entered at all. */
    boolean excludesAllUnder(String folder) {
        int[] characters = folder.codePoints().toArray();
        boolean excluded = false;
        for (Rule rule : rules) {
            excluded = !rule.negated()
                    && (excluded || (rule.coversContents() && rule.paths().matches(characters)));
        }
        return excluded;
    }

    private static Rule rule(String line) {
        boolean negated = line.startsWith("!");
        String glob = (negated ? line.substring(1) : line) + (line.endsWith("/") ? "**" : "");
        try {
            Glob paths = new Glob(glob.startsWith("/") ? glob.substring(1) : "**/" + glob);
            return new Rule(paths, negated, glob.endsWith("**"));
        } catch (IllegalArgumentException malformed) {
            throw new InvalidInputException(
                    "The rule " + Text.quote(line) + " in " + FILE
                            + " has a malformed [...]. Close it, or write \\[ for a bracket.",
                    malformed);
        }
    }

    private record Rule(Glob paths, boolean negated, boolean coversContents) {}
}
