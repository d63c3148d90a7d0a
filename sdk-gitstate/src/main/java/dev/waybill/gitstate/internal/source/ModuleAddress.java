package dev.waybill.gitstate.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Terraform's way to name a directory of a Git repository: {@code git::URL//DIRECTORY?ref=REF}. Messages never quote
 * the address, which may hold a password or a key.
 *
 * @param directory "." for the root
 * @param ref empty for the default branch
 */
public record ModuleAddress(String url, String directory, String ref) {
    private static final Pattern FORCED_GETTER = Pattern.compile("([A-Za-z0-9]+)::(.*)", Pattern.DOTALL);
    private static final Pattern SHORTHAND =
            Pattern.compile("((?:github\\.com|bitbucket\\.org)/[^/]+/[^/]+?)(?:\\.git)?(/.*)?");

    public static ModuleAddress parse(String text) {
        String address = text.strip();
        Matcher forced = FORCED_GETTER.matcher(address);
        if (forced.matches()) {
            if (!forced.group(1).equals("git")) {
                throw invalid("starts with " + Text.quote(forced.group(1) + "::") + ", and only Git is supported");
            }
            address = forced.group(2);
        }
        String[] parts = address.split("\\?", 2);
        String location = parts[0];
        String ref = parts.length == 2 ? refIn(parts[1]) : "";

        Matcher shorthand = SHORTHAND.matcher(location);
        if (shorthand.matches()) {
            String directory = shorthand.group(2);
            return new ModuleAddress(
                    "https://" + shorthand.group(1) + ".git", directory == null ? "." : directory, ref);
        }
        int scheme = location.indexOf("://");
        int split = location.indexOf("//", scheme < 0 ? 0 : scheme + "://".length());
        return split < 0
                ? new ModuleAddress(location, ".", ref)
                : new ModuleAddress(location.substring(0, split), location.substring(split + 2), ref);
    }

    public String format() {
        return "git::" + url + (directory.equals(".") ? "" : "//" + directory)
                + (ref.isEmpty() ? "" : "?ref=" + URLEncoder.encode(ref, UTF_8).replace("%2F", "/"));
    }

    @Override
    public String toString() {
        return "a module address";
    }

    private static String refIn(String query) {
        String ref = "";
        for (String argument : query.split("&", -1)) {
            String[] pair = argument.split("=", 2);
            String value = pair.length == 2 ? pair[1] : "";
            switch (pair[0]) {
                case "ref" -> {
                    if (!ref.isEmpty() || value.isEmpty()) {
                        throw invalid("has an empty ref, or more than one");
                    }
                    if (value.contains("//")) {
                        throw invalid("has its //DIRECTORY after the ref");
                    }
                    ref = decode(value);
                }
                // A checkout has no history, so every depth gives the same files.
                case "depth", "" -> {}
                case "sshkey" ->
                    throw invalid("has the argument sshkey; give the key to GitCredentials.sshKey instead");
                default ->
                    throw invalid("has an unknown argument"
                            + (pair.length == 2 && pair[0].matches("\\w{1,20}") ? " " + Text.quote(pair[0]) : ""));
            }
        }
        return ref;
    }

    private static String decode(String value) {
        try {
            // A ref cannot hold a space, so a plus sign can only mean itself, as in v1.0.0+build.
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw invalid("has a bad percent-escape in its ref");
        }
    }

    private static InvalidInputException invalid(String problem) {
        return new InvalidInputException(
                "The module address " + problem + ". The form is git::URL//DIRECTORY?ref=REF.");
    }
}
