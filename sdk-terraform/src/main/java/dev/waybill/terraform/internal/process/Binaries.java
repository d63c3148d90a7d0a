package dev.waybill.terraform.internal.process;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Programs;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the program for a requested version, and remembers what it said it is: for each unit, if it may be a shim. */
public final class Binaries {
    /** The programs to look for when none is named. */
    public static final List<String> USUAL = List.of("terraform", "tofu");

    private static final Map<String, String> OLDEST = Map.of("Terraform", "1.5", "OpenTofu", "1.6");
    private static final Pattern BANNER = Pattern.compile("(?m)^(Terraform|OpenTofu) v(\\d+\\.\\d+\\.\\d+)");

    /** The real programs, whose version depends on nothing around them. A shim can be a native executable too. */
    private static final Set<String> MAIN_PACKAGES =
            Set.of("github.com/hashicorp/terraform", "github.com/opentofu/opentofu/cmd/tofu");

    private final List<String> defaultPrograms;
    private final Map<String, String> programsByVersion;
    private final String searchPath;
    private final Map<Use, Answer> known = new ConcurrentHashMap<>();

    /** Of the default programs, the first that exists is used. */
    public Binaries(List<String> defaultPrograms, Map<String, String> programsByVersion, String searchPath) {
        this.defaultPrograms = List.copyOf(defaultPrograms);
        this.programsByVersion = Map.copyOf(programsByVersion);
        this.searchPath = searchPath;
    }

    /** A program and what it says it is. */
    public record Tool(Path program, String product, String version) {
        public boolean isOpenTofu() {
            return product.equals("OpenTofu");
        }

        @Override
        public String toString() {
            return product + " " + version;
        }
    }

    private record Use(String unit, Path program) {}

    private record Question(Path file, FileTime modified, String surroundings) {}

    private record Answer(Question question, Tool tool) {}

    /** Runs {@code PROGRAM version} and returns what it printed. */
    public interface VersionProbe {
        String run(Path program) throws IOException;
    }

    /**
     * The tool for a version, or the default one.
     *
     * @param surroundings a digest of the unit's files and environment, by which a version manager's shim chooses
     */
    public Tool resolve(String unit, String surroundings, Optional<String> version, VersionProbe askVersion)
            throws IOException {
        Optional<String> mapped = version.map(programsByVersion::get);
        List<String> names = mapped.map(List::of).orElse(defaultPrograms);
        Optional<Path> program = firstOf(names);
        Optional<String> required = version.filter(unused -> mapped.isEmpty());
        if (program.isPresent()) {
            Tool tool = toolAt(program.get(), unit, surroundings, askVersion);
            if (required.isEmpty() || (tool.version() + ".").startsWith(required.get() + ".")) {
                return tool;
            }
            program = Optional.of(namedAfter(required.get()).orElseThrow(() -> mismatch(required.get(), tool)));
        }
        return toolAt(
                program.or(() -> required.flatMap(this::namedAfter)).orElseThrow(() -> missing(names)),
                unit,
                surroundings,
                askVersion);
    }

    /** A machine may offer several versions, each as {@code terraform-VERSION} or {@code tofu-VERSION}. */
    private Optional<Path> namedAfter(String version) {
        return version.contains("/")
                ? Optional.empty()
                : firstOf(USUAL.stream().map(name -> name + "-" + version).toList());
    }

    private Optional<Path> firstOf(List<String> names) {
        return names.stream()
                .flatMap(name -> Programs.find(name, searchPath).stream())
                .findFirst();
    }

    private Tool toolAt(Path program, String unit, String surroundings, VersionProbe askVersion) throws IOException {
        Path file = program.toRealPath();
        boolean mayBeShim =
                GoBuildInfo.mainPackageOf(file).filter(MAIN_PACKAGES::contains).isEmpty();
        Use use = new Use(mayBeShim ? unit : "", program);
        Question question = new Question(file, Files.getLastModifiedTime(file), mayBeShim ? surroundings : "");
        Answer answer = known.get(use);
        if (answer == null || !answer.question().equals(question)) {
            answer = new Answer(question, identify(program, askVersion.run(program)));
            known.put(use, answer);
        }
        return answer.tool();
    }

    private static InvalidInputException missing(List<String> names) {
        String name = names.get(0);
        return new InvalidInputException(Text.quote(name)
                + (name.contains("/") ? " is not an executable file" : " is not on the PATH")
                + names.stream()
                        .skip(1)
                        .map(other -> ", nor is " + Text.quote(other))
                        .collect(Collectors.joining())
                + ". Install Terraform or OpenTofu, or name the program with CliEngine.Builder.binary.");
    }

    private static InvalidInputException mismatch(String version, Tool tool) {
        return new InvalidInputException("Version " + Text.quote(version) + " was asked for, but " + tool.program()
                + " is " + tool + ". Ask for that version, put a program named terraform-VERSION or tofu-VERSION on the"
                + " PATH, or map the one asked for to a program with CliEngine.Builder.binary(version, program).");
    }

    private static Tool identify(Path program, String printed) {
        Matcher banner = BANNER.matcher(printed);
        if (!banner.find()) {
            throw new InvalidInputException(program + " is neither Terraform nor OpenTofu: asked for its version, it"
                    + " printed " + Text.quote(printed) + ". Name another program with CliEngine.Builder.binary.");
        }
        Tool tool = new Tool(program, banner.group(1), banner.group(2));
        String oldest = OLDEST.getOrDefault(tool.product(), tool.version());
        if (Version.parse(tool.version()).compareTo(Version.parse(oldest)) < 0) {
            throw new InvalidInputException(
                    program + " is " + tool + ", and the oldest supported is " + oldest + ". Install a newer one.");
        }
        return tool;
    }
}
