package dev.waybill.terraform.internal.description;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.Inputs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a manifest adds around Terraform's commands. A task is {@code init}, {@code plan} or {@code apply}, alone or
 * after {@code pre} or {@code post}, and ends in {@link #OF_DESTROY} when the request is to destroy.
 *
 * @param scripts the text of each {@code pre} and {@code post} task that has one
 * @param taskEnvironment what a task has on top of the unit's environment
 */
public record Hooks(
        Map<String, String> scripts,
        Map<String, Inputs> taskEnvironment,
        List<GitLogin> gitLogins,
        List<Webhook> webhooks,
        List<HealthCheck> healthChecks,
        boolean plansTakeLock) {

    public static final String OF_DESTROY = "-delete";
    public static final Hooks NONE = new Hooks(Map.of(), Map.of(), List.of(), List.of(), List.of(), true);

    /**
     * How Git signs in to one host.
     *
     * @param host with a port if it is for that port alone
     * @param secret a private key for SSH, and otherwise a token
     * @param knownHosts the server's keys for SSH, or empty text
     */
    public record GitLogin(String host, boolean ssh, Secret secret, String knownHosts) {
        /** Servers take a token as the password of any user. */
        public static final String USER = "x-access-token";
    }

    /**
     * A service that must agree to each plan with changes.
     *
     * @param object the manifest as it is sent; a null value to send the plan alone
     * @param test a {@link Template} that makes {@code true} or {@code yes} of an agreeing reply
     * @param errorMessage one that says why it did not agree
     */
    public record Webhook(String url, Value object, boolean sendsPlan, String test, String errorMessage) {}

    /**
     * An address that must answer once the state matches the configuration.
     *
     * @param target a {@link Template} over the outputs, for {@code HOST:PORT} or a URL
     * @param aliases further names for outputs, each mapped to the output's own
     */
    public record HealthCheck(String name, boolean tcp, String target, Map<String, String> aliases, Duration timeout) {}

    /** What bears on a plan, or on whether it may be applied. Empty if nothing does. */
    List<Object> bearingOnPlans() {
        return scripts.isEmpty() && webhooks.isEmpty()
                ? List.of()
                : List.of(
                        scripts,
                        webhooks.stream()
                                .map(hook -> List.of(hook.url(), hook.test()))
                                .toList());
    }

    Stream<String> secrets() {
        return gitLogins.stream().map(login -> login.secret().reveal());
    }

    /** All of it as data, with the secrets in clear, which {@link #of} reads. */
    public Value reveal() {
        return Value.emptyMap()
                .with("scripts", new TreeMap<>(scripts))
                .with("taskEnvironment", mapValues(taskEnvironment, Hooks::revealed))
                .with(
                        "gitLogins",
                        gitLogins.stream()
                                .map(login -> Value.emptyMap()
                                        .with("host", login.host())
                                        .with("ssh", login.ssh())
                                        .with("secret", login.secret().reveal())
                                        .with("knownHosts", login.knownHosts()))
                                .toList())
                .with(
                        "webhooks",
                        webhooks.stream()
                                .map(hook -> Value.emptyMap()
                                        .with("url", hook.url())
                                        .with("object", hook.object())
                                        .with("sendsPlan", hook.sendsPlan())
                                        .with("test", hook.test())
                                        .with("errorMessage", hook.errorMessage()))
                                .toList())
                .with(
                        "healthChecks",
                        healthChecks.stream()
                                .map(check -> Value.emptyMap()
                                        .with("name", check.name())
                                        .with("tcp", check.tcp())
                                        .with("target", check.target())
                                        .with("aliases", new TreeMap<>(check.aliases()))
                                        .with("timeout", GoDuration.format(check.timeout())))
                                .toList())
                .with("plansTakeLock", plansTakeLock);
    }

    public static Hooks of(Value revealed) {
        return new Hooks(
                revealed.get("scripts").asStringMap(),
                mapValues(revealed.get("taskEnvironment").asMap(), Hooks::inputsOf),
                revealed.get("gitLogins").asList().stream()
                        .map(login -> new GitLogin(
                                login.get("host").asString(),
                                login.get("ssh").asBoolean(),
                                Secret.of(login.get("secret").asString()),
                                login.get("knownHosts").asString()))
                        .toList(),
                revealed.get("webhooks").asList().stream()
                        .map(hook -> new Webhook(
                                hook.get("url").asString(),
                                hook.find("object").orElse(Value.NULL),
                                hook.get("sendsPlan").asBoolean(),
                                hook.get("test").asString(),
                                hook.get("errorMessage").asString()))
                        .toList(),
                revealed.get("healthChecks").asList().stream()
                        .map(check -> new HealthCheck(
                                check.get("name").asString(),
                                check.get("tcp").asBoolean(),
                                check.get("target").asString(),
                                check.get("aliases").asStringMap(),
                                GoDuration.read(check.get("timeout"))))
                        .toList(),
                revealed.get("plansTakeLock").asBoolean());
    }

    private static Map<String, Object> revealed(Inputs variables) {
        Map<String, Object> entries = new TreeMap<>();
        variables
                .names()
                .forEach(name -> entries.put(
                        name, Map.of(variables.isSensitive(name) ? "secret" : "text", variables.reveal(name))));
        return entries;
    }

    private static Inputs inputsOf(Value revealed) {
        return Inputs.of(mapValues(revealed.asMap(), entry -> {
            Optional<Object> secret = entry.find("secret").map(text -> Secret.of(text.asString()));
            return secret.orElseGet(() -> entry.get("text"));
        }));
    }

    static <A, B> Map<String, B> mapValues(Map<String, A> entries, Function<A, B> change) {
        Map<String, B> changed = new TreeMap<>();
        entries.forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }

    /** Leaves out scripts and addresses, which may hold credentials. */
    @Override
    public String toString() {
        return "Hooks" + scripts.keySet();
    }
}
