package dev.waybill.gitstate.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Kratix's list of the files that one placement wrote in mode {@code none}. */
final class KratixStateFile {
    static final String DIRECTORY = ".kratix";
    static final String EXTENSION = ".yaml";

    private static final String HEADER = "files:\n";
    /** An entry that YAML reads as it stands. Nearly all are, and a destination's are read without a YAML parser. */
    private static final Pattern PLAIN_LINE = Pattern.compile("- [\\w.-]*/[\\w./-]+");

    private KratixStateFile() {}

    static String name(WorkName work, Placement placement) {
        return work.namespace() + "-" + work.of(placement) + EXTENSION;
    }

    static String path(Location location, String name) {
        return location.resolve(DIRECTORY + "/" + name);
    }

    /** {@code files} are relative to the destination. */
    static byte[] write(String destinationPath, Collection<String> files) {
        List<String> entries = files.stream()
                .map(file -> SlashPaths.clean(destinationPath + "/" + file))
                .toList();
        return Yaml.standard().write(Value.of(Map.of("files", entries))).getBytes(UTF_8);
    }

    /**
     * The files listed, relative to the destination. As in Kratix, an entry that does not start with the destination's
     * path is in the older form. One that leads out of the destination is left out, so nothing is ever deleted there.
     *
     * @throws InvalidInputException if it is not a state file
     */
    static List<String> read(String destinationPath, byte[] content, String origin) {
        String directory = SlashPaths.clean("./" + destinationPath);
        String prefix = directory.equals(".") ? "" : directory + "/";
        return entries(new String(content, UTF_8), origin).stream()
                .map(entry -> SlashPaths.clean("./" + entry))
                .filter(entry -> !entry.equals(".") && !(entry + "/").startsWith("../"))
                .map(entry -> entry.startsWith(prefix) ? entry.substring(prefix.length()) : entry)
                .filter(file -> !FlatLayout.isReserved(file))
                .toList();
    }

    private static List<String> entries(String text, String origin) {
        if (text.startsWith(HEADER)) {
            List<String> lines = text.substring(HEADER.length()).lines().toList();
            if (lines.stream().allMatch(line -> PLAIN_LINE.matcher(line).matches())) {
                return lines.stream().map(line -> line.substring(2)).toList();
            }
        }
        Value document = Yaml.standard().parse(text, origin);
        if (!document.isNull() && !document.asMap().containsKey("files")) {
            throw document.invalid("must have the key files");
        }
        return document.find("files").map(Value::asStringList).orElse(List.of());
    }
}
