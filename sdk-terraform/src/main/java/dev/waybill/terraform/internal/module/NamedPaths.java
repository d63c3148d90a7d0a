package dev.waybill.terraform.internal.module;

import static java.util.stream.Collectors.joining;

import dev.waybill.terraform.internal.module.HclTokens.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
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

    /**
     * @param path has {@code *} for each template and wildcard
     * @param whole whether Terraform would take a file that is missing there for one that does not exist
     */
    record Named(From from, String path, boolean whole) {}

    // These stand for the two directories that a template can name, and are in no path.
    private static final String MODULE = "\1";
    private static final String ROOT = "\2";

    private static final Pattern READS = Pattern.compile("file(base64)?(md5|sha\\d+)?|fileexists|fileset");
    private static final Set<String> MAY_YIELD_PATHS =
            Set.of("templatefile", "yamldecode", "jsondecode", "csvdecode", "dirname");

    private static final Pattern TEMPLATE =
            Pattern.compile("\\$\\$\\{|%%\\{|\\$\\{~?\\s*path\\.(\\w+)\\s*~?}|[$%]\\{(?:[^{}]++|\\{[^{}]*+})*+}");
    private static final Pattern WILDCARD = Pattern.compile("\\*\\*/|[*?]|\\[[^\\[\\]]*+]|\\{[^{}]*+}");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\"'\\\\=;,:()<>|&@]+");
    private static final Pattern BETWEEN_TEXTS = Pattern.compile("[\\s\"']");
    private static final Pattern UPWARDS = Pattern.compile("(^|/)\\.\\.(/|$)");
    private static final Pattern PROVIDER = Pattern.compile("(registry\\.[\\w.]+/)?[\\w-]+(/[\\w-]+)?");

    /** Those that may leave their module, or call another. */
    final Set<Named> paths = new LinkedHashSet<>();

    /** How each text ends, as a pattern for whole paths, since any may be joined to a directory that is worked out. */
    final Set<String> endings = new LinkedHashSet<>();

    /** What may lead to a file that no text names. */
    Optional<String> computed = Optional.empty();

    /** The same, where Terraform would not say that the file is missing. */
    Optional<String> unchecked = Optional.empty();

    private final List<Token> tokens;

    /** Only where Terraform {@code applies} does it run provisioners. */
    NamedPaths(List<Token> tokens, boolean applies) {
        this.tokens = tokens;
        int endOfTry = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.quoted()) {
                if (token.text().equals("external") || (applies && token.text().equals("local-exec"))) {
                    computed = Optional.of("runs a program");
                }
                readText(token.text().strip(), argumentAt(i));
            } else if (i + 1 < tokens.size() && tokens.get(i + 1).is("(")) {
                if (i >= endOfTry && (token.is("try") || token.is("can"))) {
                    endOfTry = ModuleCheckout.endOfCall(tokens, i);
                }
                readCall(i, i < endOfTry);
            }
        }
    }

    private void readText(String text, String argument) {
        String pattern = patternOf(text);
        boolean isSource = argument.equals("source");
        if (isSource && (text.startsWith("./") || text.startsWith("../"))) {
            paths.add(new Named(From.MODULE, pattern, false));
            paths.add(new Named(From.ROOT, pattern, false));
            return;
        }
        if (isSource && !text.startsWith("${path.") && !PROVIDER.matcher(text).matches()) {
            computed = Optional.of("calls a module that is downloaded");
        }
        readPath(pattern, argument.equals("source_dir"));
        // A command or a script has paths among its words.
        BETWEEN_WORDS.splitAsStream(pattern).forEach(word -> readPath(word, false));
    }

    private void readCall(int at, boolean tried) {
        String function = tokens.get(at).text();
        if (MAY_YIELD_PATHS.contains(function)) {
            computed = Optional.of("calls " + function);
        }
        if (!READS.matcher(function).matches() && !function.equals("templatefile")) {
            return;
        }
        List<String> arguments = argumentsOf(at);
        boolean silent = tried || function.equals("fileexists") || function.equals("fileset");
        if (arguments.get(0).startsWith("*")) {
            computed = Optional.of("gives " + function + " a path that is worked out");
            unchecked = silent ? computed : unchecked;
        } else if (silent) {
            readPath(arguments.get(0) + (function.equals("fileset") ? "/" + arguments.get(1) : ""), true);
        }
    }

    private void readPath(String pattern, boolean whole) {
        boolean anchored = pattern.startsWith(MODULE) || pattern.startsWith(ROOT);
        String path = anchored ? "." + pattern.substring(1) : pattern;
        if (!anchored && !path.endsWith("*") && (path.contains("/") || !path.contains("*"))) {
            endings.add(path.startsWith("*") ? path : "*/" + path);
        }
        Matcher upwards = UPWARDS.matcher(path.substring(Math.max(0, path.indexOf('*'))));
        if (path.contains("*") && upwards.find()) {
            computed = Optional.of("goes up from a directory that is worked out");
            unchecked = whole ? computed : unchecked;
        } else if (path.startsWith("/") && UPWARDS.matcher(path).find()) {
            computed = Optional.of("joins '..' to a directory");
        } else if (path.startsWith("./") || UPWARDS.matcher(path).find()) {
            From from = pattern.startsWith(MODULE) ? From.MODULE : anchored ? From.ROOT : From.ANY;
            paths.add(new Named(from, path, whole));
        }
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
