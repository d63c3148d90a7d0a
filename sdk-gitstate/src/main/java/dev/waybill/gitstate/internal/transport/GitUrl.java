package dev.waybill.gitstate.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.transport.URIish;
import org.jspecify.annotations.Nullable;

/**
 * A repository's address, with any password taken out so that neither JGit nor a message ever holds it.
 *
 * @param display the address without credentials
 * @param embedded the credentials that an HTTP address carried
 */
public record GitUrl(
        Protocol protocol,
        URIish uri,
        String display,
        @Nullable Credentials embedded) {
    private static final Pattern WITH_SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://(?:([^/]*)@)?(.*)");
    private static final Pattern SCP_LIKE = Pattern.compile("(?:([^@/:]+)@)?(\\[[0-9A-Fa-f:]+]|[\\w][\\w.-]+):([^@]+)");
    private static final String FORMS =
            "Use https://HOST/PATH, ssh://USER@HOST/PATH, USER@HOST:PATH, file:///PATH or an absolute path.";

    public enum Protocol {
        HTTP,
        SSH,
        FILE
    }

    public static GitUrl parse(String text) {
        String url = text.strip();
        if (url.chars().anyMatch(Character::isISOControl)) {
            throw invalid("holds a control character");
        }
        Matcher schemed = WITH_SCHEME.matcher(url);
        Matcher scp = SCP_LIKE.matcher(url);
        try {
            if (schemed.matches()) {
                String scheme = schemed.group(1).toLowerCase(Locale.ROOT);
                return switch (scheme) {
                    case "https", "http" -> http(scheme, schemed.group(2), schemed.group(3));
                    case "ssh" -> ssh(schemed.group(2), schemed.group(3));
                    case "file" -> fileUrl(url.substring("file://".length()));
                    default -> throw invalid("has the scheme " + Text.quote(scheme) + ", which is not supported");
                };
            }
            if (scp.matches()) {
                URIish uri =
                        new URIish().setUser(scp.group(1)).setHost(scp.group(2)).setPath(scp.group(3));
                return new GitUrl(Protocol.SSH, uri, url, null);
            }
            return file(url, url);
        } catch (URISyntaxException | IllegalArgumentException e) {
            // The cause is left out because it quotes the address, in which a password may have gone unrecognised.
            throw invalid("is malformed; special characters in a password or path need percent-encoding");
        }
    }

    @Override
    public String toString() {
        return display;
    }

    private static GitUrl http(String scheme, @Nullable String userInfo, String rest) throws URISyntaxException {
        String display = scheme + "://" + rest;
        URI checked = checked(display);
        if (checked.getRawQuery() != null || checked.getRawFragment() != null) {
            throw invalid("has a query or fragment; for an address with ?ref=, use GitSource.parse");
        }
        Credentials embedded = null;
        if (userInfo != null) {
            String[] parts = userInfo.split(":", 2);
            embedded = Credentials.Header.basic(decode(parts[0]), Secret.of(parts.length == 2 ? decode(parts[1]) : ""));
        }
        return new GitUrl(Protocol.HTTP, new URIish(display), display, embedded);
    }

    private static GitUrl ssh(@Nullable String userInfo, String rest) throws URISyntaxException {
        if (userInfo != null && userInfo.contains(":")) {
            throw invalid("has an SSH password, and only keys are supported");
        }
        String display = "ssh://" + (userInfo == null ? "" : userInfo + "@") + rest;
        if (checked("ssh://" + rest).getRawPath().length() < 2) {
            throw invalid("has no path");
        }
        return new GitUrl(Protocol.SSH, new URIish(display), display, null);
    }

    private static GitUrl fileUrl(String rest) throws URISyntaxException {
        if (!rest.startsWith("/")) {
            throw invalid("has a host or a relative path after file://");
        }
        return file(new URIish("file://" + rest).getPath(), "file://" + rest);
    }

    private static GitUrl file(@Nullable String path, String display) {
        if (path == null || !Path.of(path).isAbsolute()) {
            throw invalid("is neither a URL nor an absolute path");
        }
        return new GitUrl(Protocol.FILE, new URIish().setScheme("file").setPath(path), display, null);
    }

    private static URI checked(String url) throws URISyntaxException {
        URI uri = new URI(url);
        // URI.getHost() is null for names with an underscore, which container networks use.
        String authority = uri.getRawAuthority();
        if (authority == null
                || !authority.matches("(\\[[^]]+]|\\w[\\w.-]*)(:[0-9]{1,5})?")
                || uri.getPort() > 0xffff) {
            throw new URISyntaxException("", "bad host or port");
        }
        return uri;
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static InvalidInputException invalid(String problem) {
        return new InvalidInputException("The Git URL " + problem + ". " + FORMS);
    }
}
