package dev.waybill.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles every Java block of the README and the docs. A block is a whole file, or optional imports and then
 * statements or members. A comment on the line before it, {@code <!-- given: TfeClient tfe -->}, declares its free
 * variables.
 */
class DocsSnippetsTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile(
            "(?:<!-- given: ([^\\n]*?) -->\\s*)?^ *```java\\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern WHOLE_FILE = Pattern.compile("package .*?\\bclass (\\w+)", Pattern.DOTALL);
    private static final Pattern IMPORT = Pattern.compile("^ *import .*;$", Pattern.MULTILINE);
    private static final Pattern MEMBERS = Pattern.compile("^(@|public |private |static |void )", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("\\]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.*)", Pattern.MULTILINE);

    @TempDir
    Path directory;

    private final String imports = Stream.concat(
                            Libraries.exportedPackages().stream(),
                            Stream.of(
                                    "java.util",
                                    "java.util.concurrent",
                                    "java.util.function",
                                    "java.time",
                                    "java.nio.file"))
                    .map(name -> "import " + name + ".*;")
                    .collect(Collectors.joining())
            + "import dev.waybill.flow.Flow; import dev.waybill.flow.Runner;"
            + "import java.net.URI; import org.junit.jupiter.api.Test;"
            + "import org.junit.jupiter.api.extension.RegisterExtension;"
            + "import static org.assertj.core.api.Assertions.*;";

    @Test
    void everySnippetCompiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path page : pages()) {
            sources.addAll(extract(page.getFileName().toString(), Files.readString(page)));
        }

        assertThat(sources).isNotEmpty();
        assertThat(errors(sources)).isEmpty();
    }

    @Test
    void aBrokenSnippetIsReportedAtItsLine() throws IOException {
        String page = "Text\n\n<!-- given: Value value -->\n```java\nvalue.asString();\nvalue.asNothing();\n```\n";

        assertThat(errors(extract("page.md", page))).singleElement().asString().contains("page_md", ":6:", "asNothing");
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<String> sound = new ArrayList<>();
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            String prose = BLOCK.matcher(Files.readString(page)).replaceAll("");
            for (MatchResult link : LINK.matcher(prose).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                boolean found = Files.exists(target)
                        && (link.group(2) == null || anchors(target).contains(link.group(2)));
                (found ? sound : broken).add(page.getFileName() + ": " + link.group());
            }
        }

        assertThat(sound).isNotEmpty();
        assertThat(broken).isEmpty();
    }

    /** As GitHub makes them from the headings. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(Files.readString(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(PROJECT.resolve("docs"))) {
            return Stream.concat(Stream.of(PROJECT.resolve("README.md")), docs.filter(Files::isRegularFile))
                    .toList();
        }
    }

    /** Each source keeps its block on the lines that it has in the page. */
    private List<Path> extract(String name, String page) throws IOException {
        List<Path> sources = new ArrayList<>();
        Matcher block = BLOCK.matcher(page);
        while (block.find()) {
            int linesBefore = (int) page.substring(0, block.start(2)).lines().count();
            String type = name.replaceAll("\\W", "_") + "_" + linesBefore;
            Matcher wholeFile = WHOLE_FILE.matcher(block.group(2));
            if (wholeFile.lookingAt()) {
                Path file = Files.createDirectory(directory.resolve(type)).resolve(wholeFile.group(1) + ".java");
                sources.add(Files.writeString(file, "\n".repeat(linesBefore) + block.group(2)));
                continue;
            }
            String given = Objects.requireNonNullElse(block.group(1), "");
            String ownImports = IMPORT.matcher(block.group(2))
                    .results()
                    .map(found -> found.group())
                    .collect(Collectors.joining());
            String body =
                    "\n".repeat(linesBefore) + IMPORT.matcher(block.group(2)).replaceAll("");
            String content = MEMBERS.matcher(body).find()
                    ? given.replaceAll("([^,<]|<[^>]*>)+(,|$)", "static $0;").replace(",;", ";")
                            + body.replaceAll("(?m)^(?=(public |final )*class )", "static ")
                    : "void run(" + given + ") throws Exception {" + body + "}";
            sources.add(Files.writeString(
                    directory.resolve(type + ".java"), imports + ownImports + "class " + type + " {" + content + "}"));
        }
        return sources;
    }

    private List<String> errors(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            List<String> options = List.of("-proc:none", "-d", directory.toString());
            compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> Path.of(error.getSource().getName()).getFileName() + ":" + error.getLineNumber() + ": "
                        + error.getMessage(null))
                .toList();
    }
}
