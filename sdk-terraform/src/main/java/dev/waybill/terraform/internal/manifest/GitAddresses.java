package dev.waybill.terraform.internal.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.terraform.internal.description.Hooks.GitLogin;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches a module's Git address with the login for its host. */
public final class GitAddresses {
    private static final Pattern SHORTHAND = Pattern.compile(
            "(?:git::)?((?:github\\.com|bitbucket\\.org)/[^/?]+/[^/?]+?)(?:\\.git)?(?:/([^?]*))?(\\?.*)?");
    private static final Pattern HTTP = Pattern.compile("((?:git::)?https?://)(?:([^/?@:]+)@)?([^/?@]+)(/.*)");
    private static final Pattern SSH = Pattern.compile("(?:git::)?(?:ssh://(?:[^/@]+@)?([^/]+)/|[^/@:]+@([^/:]+):).*");

    private GitAddresses() {}

    /** The address with its host's token in it, unless it has a password of its own. */
    public static Secret withToken(Secret address, List<GitLogin> logins) {
        Matcher shorthand = SHORTHAND.matcher(address.reveal());
        Matcher http = HTTP.matcher(
                shorthand.matches()
                        ? "https://" + shorthand.group(1) + ".git"
                                + (shorthand.group(2) == null ? "" : "//" + shorthand.group(2))
                                + Objects.toString(shorthand.group(3), "")
                        : address.reveal());
        if (!http.matches()) {
            return address;
        }
        return loginFor(http.group(3), false, logins)
                .map(login -> URLEncoder.encode(login.secret().reveal(), UTF_8).replace("+", "%20"))
                .map(token -> Secret.of(http.group(1) + Objects.toString(http.group(2), GitLogin.USER) + ":" + token
                        + "@" + http.group(3) + http.group(4)))
                .orElse(address);
    }

    /** Empty unless the address is one for SSH, and its host has a key. */
    public static Optional<GitLogin> sshLogin(Secret address, List<GitLogin> logins) {
        Matcher ssh = SSH.matcher(address.reveal());
        return ssh.matches() ? loginFor(Objects.toString(ssh.group(1), ssh.group(2)), true, logins) : Optional.empty();
    }

    private static Optional<GitLogin> loginFor(String authority, boolean ssh, List<GitLogin> logins) {
        String exact = authority.toLowerCase(Locale.ROOT);
        return List.of(exact, exact.replaceFirst(":\\d+$", "")).stream()
                .flatMap(host -> logins.stream()
                        .filter(login -> login.ssh() == ssh && login.host().equals(host)))
                .findFirst();
    }
}
