package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.InvalidInputException;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.internal.transport.GitUrl;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a repository's pull requests are.
 *
 * @param api the API's root, with no slash at its end
 * @param repository {@code OWNER/NAME}, or on GitLab the project's whole path
 */
public record ForgeAddress(String api, String repository) {
    public static ForgeAddress of(Forge forge, GitUrl url, @Nullable URI given) {
        String path = url.uri().getPath().replaceAll("^/+|(\\.git)?/*$", "");
        List<String> names = List.of(path.split("/", -1));
        if (names.size() < 2 || (url.protocol() == GitUrl.Protocol.FILE && given == null)) {
            throw new InvalidInputException("The Git URL " + url + " names no repository that has pull requests."
                    + " Give one like https://HOST/OWNER/NAME.git.");
        }
        String stated = given == null ? null : given.toString().replaceFirst("/+$", "");
        if (forge.equals(Forge.GITLAB)) {
            // Groups nest, so only a stated address can tell that the server is below a path.
            String below = given == null ? "" : given.getPath().replaceAll("^/+|api/v4/*$", "");
            boolean prefixed = url.protocol() == GitUrl.Protocol.HTTP && path.startsWith(below);
            return new ForgeAddress(
                    stated != null ? stated : origin(url) + "/api/v4",
                    prefixed ? path.substring(below.length()) : path);
        }
        String repository = String.join("/", names.subList(names.size() - 2, names.size()));
        if (stated != null) {
            return new ForgeAddress(stated, repository);
        }
        if (forge.equals(Forge.GITEA)) {
            String below = path.substring(0, path.length() - repository.length());
            return new ForgeAddress(origin(url) + "/" + below + "api/v1", repository);
        }
        String host = url.uri().getHost().toLowerCase(Locale.ROOT).replaceFirst("^(ssh|www)\\.(?=github\\.com$)", "");
        boolean hosted = host.equals("github.com") || host.endsWith(".ghe.com");
        return new ForgeAddress(hosted ? "https://api." + host : origin(url) + "/api/v3", repository);
    }

    private static String origin(GitUrl url) {
        return url.protocol() == GitUrl.Protocol.HTTP
                ? url.display().replaceFirst("(?<=[^/:])/.*", "")
                : "https://" + url.uri().getHost();
    }
}
