package dev.waybill.tfe.internal.discovery;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the token for a host, in an order that contradicts none of go-tfe, the tfe provider and the Terraform CLI. */
public final class Tokens {
    private static final String PREFIX = "TF_TOKEN_";
    private static final String FILE = "credentials.tfrc.json";

    private Tokens() {}

    public static Secret resolve(HttpUrl address, Map<String, String> environment) {
        String host = hostAndPort(address);
        return nonBlank(environment.get("TFE_TOKEN"))
                .or(() -> fromHostVariable(host, environment))
                .or(() -> credentialsFile(environment).flatMap(file -> fromFile(host, file)))
                .or(() -> cliConfiguration(environment).flatMap(file -> fromFile(host, file)))
                .map(token -> usable(Secret.of(token)))
                .orElseThrow(() -> new InvalidInputException(
                        "There is no token for " + host + ". Give one to the builder, set TFE_TOKEN or " + PREFIX
                                + host.replace("-", "__").replace('.', '_') + ", or run terraform login."));
    }

    /** Drops the line break and byte order mark that a token gains in a file, and refuses what no header can hold. */
    public static Secret usable(Secret token) {
        String text = Text.withoutBom(token.reveal()).strip();
        if (text.isEmpty() || text.chars().anyMatch(c -> c <= ' ' || c > '~')) {
            throw new InvalidInputException(
                    "The token is empty, or holds a space or a character outside ASCII. Copy it again, alone.");
        }
        return Secret.of(text);
    }

    /** Decodes every name, as the CLI does, because one host has many spellings. */
    private static Optional<String> fromHostVariable(String host, Map<String, String> environment) {
        return environment.keySet().stream()
                .filter(name -> name.startsWith(PREFIX))
                .filter(name -> isHost(
                        name.substring(PREFIX.length()).replace("__", "-").replace('_', '.'), host))
                .sorted()
                .flatMap(name -> nonBlank(environment.get(name)).stream())
                .findFirst();
    }

    private static Optional<Path> credentialsFile(Map<String, String> environment) {
        return nonBlank(environment.get("APPDATA"))
                .map(windows -> Path.of(windows, "terraform.d", FILE))
                .or(() -> nonBlank(environment.get("HOME")).map(home -> Path.of(home, ".terraform.d", FILE)))
                .filter(Files::exists);
    }

    private static Optional<Path> cliConfiguration(Map<String, String> environment) {
        return nonBlank(environment.get("TF_CLI_CONFIG_FILE"))
                .or(() -> nonBlank(environment.get("TERRAFORM_CONFIG")))
                .map(Path::of)
                .or(() -> nonBlank(environment.get("APPDATA")).map(windows -> Path.of(windows, "terraform.rc")))
                .or(() -> nonBlank(environment.get("HOME")).map(home -> Path.of(home, ".terraformrc")))
                .filter(Files::exists);
    }

    private static Optional<String> fromFile(String host, Path file) {
        return CliConfiguration.tokens(file).entrySet().stream()
                .filter(entry -> isHost(entry.getKey(), host))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static boolean isHost(String spelling, String host) {
        HttpUrl url = HttpUrl.parse("https://" + spelling);
        return url != null && hostAndPort(url).equals(host);
    }

    private static String hostAndPort(HttpUrl url) {
        return url.host() + (url.port() == 443 ? "" : ":" + url.port());
    }

    private static Optional<String> nonBlank(@Nullable String text) {
        return Optional.ofNullable(text).filter(present -> !present.isBlank());
    }
}
