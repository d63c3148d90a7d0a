package dev.waybill.tfe.registry;

import dev.waybill.core.internal.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files of a provider's release. Each archive holds its platform's name. */
public final class ProviderFiles {
    private ProviderFiles() {}

    /** Returns the file of checksums. */
    public static Path write(Path directory, String name, String version, String... platforms) throws IOException {
        String prefix = "terraform-provider-" + name + "_" + version + "_";
        StringBuilder sums = new StringBuilder(Digests.sha256Hex("{}") + "  " + prefix + "manifest.json\n");
        for (String platform : platforms) {
            Files.writeString(directory.resolve(prefix + platform + ".zip"), platform);
            sums.append(Digests.sha256Hex(platform) + "  " + prefix + platform + ".zip\n");
        }
        Files.writeString(directory.resolve(prefix + "SHA256SUMS.sig"), "signature");
        return Files.writeString(directory.resolve(prefix + "SHA256SUMS"), sums);
    }
}
