package dev.waybill.kubernetes.internal.source;

import dev.waybill.core.InvalidInputException;
import dev.waybill.gitstate.GitSource;

/** The most that one checkout may hold. */
public record SourceLimits(int maxFiles, long maxBytes) {
    public static final SourceLimits STANDARD = new SourceLimits(100_000, 256L << 20);

    public GitSource bound(GitSource.Builder source) {
        return source.maxFiles(maxFiles).maxBytes(maxBytes).build();
    }

    void checkFiles(String origin, long files) {
        if (files > maxFiles) {
            throw tooLarge(origin, maxFiles + " files", "maxSourceFiles");
        }
    }

    void checkBytes(String origin, long bytes) {
        if (bytes > maxBytes) {
            throw tooLarge(origin, maxBytes + " bytes", "maxSourceBytes");
        }
    }

    private static InvalidInputException tooLarge(String origin, String limit, String setting) {
        return new InvalidInputException(origin + " has more than " + limit
                + ". Leave files out with the source's spec.ignore, or raise the controller's " + setting + ".");
    }
}
