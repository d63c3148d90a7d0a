package dev.waybill.tfe.registry;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of one version of a provider, named as Terraform's registries expect and GoReleaser writes them. Immutable;
 * the files must not change until they are published.
 *
 * <pre>
 * terraform-provider-NAME_VERSION_SHA256SUMS
 * terraform-provider-NAME_VERSION_SHA256SUMS.sig
 * terraform-provider-NAME_VERSION_OS_ARCH.zip
 * </pre>
 *
 * @since 0.2
 */
public final class ProviderRelease {
    private static final Pattern SHASUMS = Pattern.compile("(terraform-provider-([^_]+)_([^_]+)_)SHA256SUMS");
    private static final Pattern LINE = Pattern.compile("(\\p{XDigit}{64}) [ *](.+)");

    private final Path shasums;
    private final String name;
    private final String version;
    private final List<Binary> binaries;

    record Binary(Path file, String name, String os, String arch, String shasum) {}

    private ProviderRelease(Path shasums, String name, String version, List<Binary> binaries) {
        this.shasums = shasums;
        this.name = name;
        this.version = version;
        this.binaries = binaries;
    }

    /**
     * Reads a {@code SHA256SUMS} file, and checks that its signature and each archive that it lists lie beside it.
     *
     * @throws InvalidInputException if one is missing or misnamed, or an archive does not have its checksum
     */
    public static ProviderRelease read(Path shasums) {
        Matcher named = SHASUMS.matcher(String.valueOf(shasums.getFileName()));
        if (!named.matches()) {
            throw refusal(shasums, "it is not named terraform-provider-NAME_VERSION_SHA256SUMS");
        }
        Pattern archive = Pattern.compile(Pattern.quote(named.group(1)) + "([a-z0-9]+)_([a-z0-9]+)\\.zip");
        Map<String, Binary> binaries = new TreeMap<>();
        for (String line : lines(shasums)) {
            Matcher entry = LINE.matcher(line);
            if (!entry.matches()) {
                throw refusal(shasums, Text.quote(line) + " is not a checksum and a file's name");
            }
            String file = entry.group(2);
            Matcher platform = archive.matcher(file);
            if (platform.matches()) {
                String shasum = entry.group(1).toLowerCase(Locale.ROOT);
                Binary binary =
                        new Binary(shasums.resolveSibling(file), file, platform.group(1), platform.group(2), shasum);
                if (!digest(binary.file()).equals(shasum)) {
                    throw refusal(shasums, file + " has another checksum");
                }
                binaries.put(file, binary);
            } else if (file.endsWith(".zip")) {
                throw refusal(shasums, Text.quote(file) + " is not named " + named.group(1) + "OS_ARCH.zip");
            }
        }
        if (binaries.isEmpty()) {
            throw refusal(shasums, "it lists no archive");
        }
        ProviderRelease release =
                new ProviderRelease(shasums, named.group(2), named.group(3), List.copyOf(binaries.values()));
        if (!Files.isRegularFile(release.signature())) {
            throw refusal(shasums, "its signature, " + release.signature().getFileName() + ", is missing");
        }
        return release;
    }

    /** Returns the provider's name, without {@code terraform-provider-}. */
    public String name() {
        return name;
    }

    /** Returns the version number. */
    public String version() {
        return version;
    }

    Path shasums() {
        return shasums;
    }

    Path signature() {
        return shasums.resolveSibling(shasums.getFileName() + ".sig");
    }

    List<Binary> binaries() {
        return binaries;
    }

    private static List<String> lines(Path shasums) {
        try {
            String text = Files.readString(shasums);
            // The signature covers these very bytes, so they cannot be tidied on the way.
            if (!text.equals(Text.withoutBom(text))) {
                throw refusal(shasums, "it has a byte order mark, which Terraform would take for part of a checksum");
            }
            return text.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException failure) {
            throw Disk.unreadable(shasums, failure);
        }
    }

    private static String digest(Path file) {
        try {
            return Digests.sha256Hex(file);
        } catch (IOException failure) {
            throw Disk.unreadable(file, failure);
        }
    }

    private static InvalidInputException refusal(Path shasums, String cause) {
        return new InvalidInputException(
                "Cannot publish " + shasums + ": " + cause + ". Build and sign the release again.");
    }

    @Override
    public String toString() {
        return "The release " + version + " of the provider " + name;
    }
}
