package dev.waybill.terraform.internal.description;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which environment variables Terraform sees. */
public final class ChildEnvironment {
    /** What it takes to find programs, reach the network and install providers. No credentials. */
    public static final List<String> ALWAYS_INHERITED = List.of(
            "PATH",
            "HOME",
            "TMPDIR",
            "HTTP_PROXY",
            "HTTPS_PROXY",
            "NO_PROXY",
            "http_proxy",
            "https_proxy",
            "no_proxy",
            "SSL_CERT_FILE",
            "SSL_CERT_DIR",
            "TF_CLI_CONFIG_FILE");

    /** Each would change what a command does, or where it keeps its files, behind the engine's back. */
    private static final Pattern RESERVED =
            Pattern.compile("TF_CLI_ARGS.*|TF_DATA_DIR|TF_WORKSPACE|TF_PLUGIN_CACHE_.*|TF_INPUT|TF_IN_AUTOMATION");

    private static final Pattern CREDENTIAL =
            Pattern.compile("(?i)TF_TOKEN_.*|.*(TOKEN|SECRET|PASSWORD|CREDENTIALS|_KEY)");

    private ChildEnvironment() {}

    /** The variables of {@code parent} that {@code names} match; a name ending in {@code *} is a prefix. */
    public static Map<String, String> inherit(Map<String, String> parent, Collection<String> names) {
        Map<String, String> inherited = new TreeMap<>();
        parent.forEach((variable, value) -> {
            if (!RESERVED.matcher(variable).matches() && names.stream().anyMatch(name -> matches(name, variable))) {
                inherited.put(variable, value);
            }
        });
        inherited.put("CHECKPOINT_DISABLE", "1");
        inherited.put("TF_IN_AUTOMATION", "1");
        inherited.put("TF_INPUT", "0");
        return inherited;
    }

    /** The values of the variables whose names suggest a credential. */
    public static Stream<String> credentialsIn(Map<String, String> environment) {
        return environment.entrySet().stream()
                .filter(variable -> CREDENTIAL.matcher(variable.getKey()).matches())
                .map(Map.Entry::getValue);
    }

    /** Refuses a variable that the engine controls, or that no process can be given. */
    public static void check(String name, String value) {
        if (name.isEmpty() || name.contains("=") || (name + value).contains("\0")) {
            throw new InvalidInputException("The environment variable " + Text.quote(name)
                    + " cannot be set: a name needs some text and no '=', and neither it nor its value may hold NUL.");
        }
        if (RESERVED.matcher(name).matches()) {
            throw new InvalidInputException("The environment variable " + name
                    + " cannot be set, because the engine decides Terraform's arguments, directories and workspace."
                    + " Use the unit's own settings.");
        }
    }

    private static boolean matches(String name, String variable) {
        return name.endsWith("*") ? variable.startsWith(name.substring(0, name.length() - 1)) : variable.equals(name);
    }
}
