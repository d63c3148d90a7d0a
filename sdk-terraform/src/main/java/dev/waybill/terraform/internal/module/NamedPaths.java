package dev.waybill.terraform.internal.module;

import static java.util.stream.Collectors.joining;

import dev.waybill.terraform.internal.module.HclTokens.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What one file's text tells of the paths that Terraform may read. Nothing is evaluated, so it errs towards more. */
final class NamedPaths {
    /** Where a path starts. */
    enum From {
        MODULE,
        ROOT,
        /** A plain text may be handed to any module, and joined to its directory there. */
        ANY
    }

    /** @param path has {@code *} for each template and wildcard */
    record Named(From from, String path) {}

    // These stand for the two directories that a template can name, and are in no path.
    private static final String MODULE = "\1";
    private static final String ROOT = "\2";

    private static final Pattern READS = Pattern.compile("file(base64)?(md5|sha\\d+)?|fileexists|fileset");
    private static final Set<String> MAY_YIELD_PATHS = Set.of("templatefile", "yamldecode", "jsondecode", "csvdecode");

    private static final Pattern TEMPLATE =
            Pattern.compile("\\$\\$\\{|%%\\{|\\$\\{~?\\s*path\\.(\\w+)\\s*~?}|[$%]\\{(?:[^{}]++|\\{[^{}]*+})*+}");
    private static final Pattern WILDCARD = Pattern.compile("\\*\\*/|[*?]|%[sdv]|\\[[^\\[\\]]*+]|\\{[^{}]*+}");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\"'\\\\=;,:()<>|&@]+");
    private static final Pattern BETWEEN_TEXTS = Pattern.compile("[\\s\"']");
    private static final Pattern WORD = Pattern.compile("(?:\\$\\{[\\w.]++}|[\\p{L}\\p{N}_.$%*/@+-])++");
    private static final Pattern UPWARDS = Pattern.compile("(^|/)\\.\\.(/|$)");
    private static final Pattern FIRST_STEPS = Pattern.compile("^(\\.\\.?(/++|$))*+");

    /** A {@code ../} that is put in here starts at no module's directory. A name with a fixed ending is taken for a name. */
    private static final Pattern BELOW_A_DIRECTORY = Pattern.compile("[^.\1\2]/\\*$");

    private static final Pattern PROVIDER = Pattern.compile("(registry\\.[\\w.]+/)?[\\w-]+(/[\\w-]+)?");

    /** Those that may leave their module, or call another. */
    final Set<Named> paths = new LinkedHashSet<>();

    /** What may lead to a file that no text names. */
    Optional<String> computed = Optional.empty();

    /** The same, where Terraform may not say that the file is missing. */
    Optional<String> unchecked = Optional.empty();

    private final List<Token> tokens;

    NamedPaths(List<Token> tokens) {
        this.tokens = tokens;
        int endOfTry = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.quoted()) {
                if (token.text().equals("external") || token.text().equals("local-exec")) {
                    computed = Optional.of("runs a program");
                }
                readText(token.text().strip(), argumentAt(i));
            } else if (token.is("source_dir") && isAssignedCode(i)) {
                unchecked = Optional.of("packs a directory that is worked out");
            } else if (i + 1 < tokens.size() && tokens.get(i + 1).is("(")) {
                if (i >= endOfTry && (token.is("try") || token.is("can"))) {
                    endOfTry = ModuleCheckout.endOfCall(tokens, i);
                }
                readCall(i, i < endOfTry);
            }
        }
    }

    /** Reads a document, a template or a script, in which only the words that go upwards count. */
    static NamedPaths inDocument(String text) {
        NamedPaths named = new NamedPaths(List.of());
        WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> word.contains(".."))
                .forEach(word -> named.readPath(patternOf(word)));
        return named;
    }

    private void readText(String text, String argument) {
        String pattern = patternOf(text);
        boolean isSource = argument.equals("source");
        if (isSource && (text.startsWith("./") || text.startsWith("../"))) {
            paths.add(new Named(From.MODULE, pattern));
            paths.add(new Named(From.ROOT, pattern));
            return;
        }
        if (isSource && !text.startsWith("${path.") && !PROVIDER.matcher(text).matches()) {
            computed = Optional.of("calls a module that is downloaded");
        }
        if (text.equals("..") || (argument.equals("source_dir") && pattern.startsWith("*"))) {
            unchecked = Optional.of("puts a path together");
        }
        // A command or a script has paths among its words.
        BETWEEN_WORDS.splitAsStream(pattern).forEach(this::readPath);
        readPath(pattern);
    }

    private void readCall(int at, boolean tried) {
        String function = tokens.get(at).text();
        if (MAY_YIELD_PATHS.contains(function)) {
            computed = Optional.of("calls " + function);
        }
        if (function.equals("dirname")) {
            unchecked = Optional.of("calls dirname");
        }
        if (!READS.matcher(function).matches() && !function.equals("templatefile")) {
            return;
        }
        List<String> arguments = argumentsOf(at);
        boolean silent = tried || function.equals("fileexists") || function.equals("fileset");
        if (arguments.get(0).startsWith("*")) {
            computed = Optional.of("gives " + function + " a path that is worked out");
            unchecked = silent ? computed : unchecked;
            return;
        }
        if (BELOW_A_DIRECTORY.matcher(arguments.get(0)).find()) {
            computed = Optional.of("gives " + function + " a path that is partly worked out");
        }
        if (function.equals("fileset")) {
            readPath(arguments.get(0) + "/" + arguments.get(1));
        }
    }

    private void readPath(String pattern) {
        boolean anchored = pattern.startsWith(MODULE) || pattern.startsWith(ROOT);
        String path = anchored ? "." + pattern.substring(1) : pattern;
        if (UPWARDS.matcher(FIRST_STEPS.matcher(path).replaceFirst("")).find()) {
            unchecked = Optional.of("goes up from a directory that may be worked out");
        } else if (path.startsWith("./") || UPWARDS.matcher(path).find()) {
            paths.add(new Named(pattern.startsWith(MODULE) ? From.MODULE : anchored ? From.ROOT : From.ANY, path));
        }
    }

    /** Whether an argument is given something else than a text or a module's directory. */
    private boolean isAssignedCode(int name) {
        if (name + 2 >= tokens.size() || !tokens.get(name + 1).is("=")) {
            return false;
        }
        Token value = tokens.get(name + 2);
        return !value.quoted()
                && !value.is("path")
                && value.depth() == tokens.get(name).depth();
    }

    /** The name before the {@code =} that precedes the text, whose templates' tokens lie between. */
    private String argumentAt(int text) {
        int at = text - 1;
        while (at >= 0 && tokens.get(at).depth() > tokens.get(text).depth()) {
            at--;
        }
        return at > 0 && tokens.get(at).is("=") ? tokens.get(at - 1).text() : "";
    }

    /** A call's first two arguments as patterns. One that is neither a text nor a module's directory is {@code *}. */
    private List<String> argumentsOf(int call) {
        List<String> arguments = new ArrayList<>();
        List<Token> argument = new ArrayList<>();
        for (int at = call + 2; at < tokens.size() && arguments.size() < 2; at++) {
            Token token = tokens.get(at);
            if (token.depth() > tokens.get(call).depth()) {
                continue;
            }
            if (!token.is(",") && !token.is(")") && !token.is("(")) {
                argument.add(token);
                continue;
            }
            String code = argument.stream().map(Token::text).collect(joining());
            boolean isText = argument.size() == 1 && argument.get(0).quoted();
            boolean isDirectory = code.matches("path\\.\\w+");
            arguments.add(isText ? patternOf(code) : isDirectory ? patternOf("${" + code + "}") : "*");
            argument.clear();
            if (!token.is(",")) {
                break;
            }
        }
        arguments.add("*");
        return arguments;
    }

    private static String patternOf(String text) {
        String plain = TEMPLATE.matcher(text).replaceAll(template -> {
            if (template.group(1) != null) {
                return template.group(1).equals("module") ? MODULE : ROOT;
            }
            return template.group().endsWith("}") ? "*" : "_";
        });
        // Brackets in a script or a document are no wildcards, and may hold paths.
        return BETWEEN_TEXTS.matcher(plain).find()
                ? plain
                : WILDCARD.matcher(plain).replaceAll("*");
    }

    /** Whether the path fits a pattern in which {@code *} is any text, slashes included. */
    static boolean fits(String pattern, String path) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1 || !path.startsWith(parts[0])) {
            return path.equals(pattern);
        }
        int at = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            at = path.indexOf(parts[i], at);
            if (at < 0) {
                return false;
            }
            at += parts[i].length();
        }
        return path.substring(at).endsWith(parts[parts.length - 1]);
    }
}
