package dev.waybill.spring.internal.beans;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The properties under {@code waybill}. A null leaves the library's own default, and a misspelt name stops the start. */
@ConfigurationProperties(prefix = "waybill", ignoreUnknownFields = false)
public record WaybillProperties(
        @DefaultValue Tfe tfe,
        @DefaultValue Store store,
        @Nullable Path destinations,
        @DefaultValue Cli cli,
        @DefaultValue Map<String, FlowSettings> flows,
        @DefaultValue Service service) {

    record Tfe(
            @Nullable URI address,
            @Nullable Secret token,
            @Nullable String organization,
            @Nullable String caCertificates) {}

    record Store(
            @Nullable Secret url,
            @Nullable String branch,
            @Nullable String path,
            @DefaultValue("x-access-token") String username,
            @Nullable Secret password,
            @Nullable Secret sshKey,
            @Nullable String knownHosts,
            @Nullable String caCertificates,
            @Nullable PullRequestSettings pullRequests) {}

    record PullRequestSettings(
            @Nullable String forge,
            @Nullable URI apiAddress,
            @Nullable MergeKind merge) {}

    record Cli(
            @Nullable Path directory,
            @Nullable String binary,
            @DefaultValue List<String> environment) {}

    record FlowSettings(
            @Nullable String pipeline,
            @Nullable String module,
            @Nullable String version,
            @DefaultValue Map<String, String> selectors,
            @DefaultValue Map<String, String> inputs,
            @DefaultValue Map<String, String> optionalInputs,
            @DefaultValue Map<String, String> secretInputs,
            @DefaultValue List<String> outputs,
            @DefaultValue List<String> sensitiveOutputs,
            @DefaultValue("workspaces") RunnerKind runner,
            @Nullable Boolean check,
            @Nullable ApprovalKind approval,
            @Nullable Duration timeout,
            @Nullable Duration pollInterval) {

        boolean describesAModule() {
            return module != null
                    || version != null
                    || !Stream.of(selectors, inputs, optionalInputs, secretInputs)
                            .allMatch(Map::isEmpty)
                    || !outputs.isEmpty()
                    || !sensitiveOutputs.isEmpty();
        }
    }

    record Service(
            @Nullable Path directory,
            @Nullable Integer threads,
            @Nullable Duration takeoverTime) {}

    enum RunnerKind {
        WORKSPACES,
        WORKSPACE_PER_REQUEST,
        CLI,
        NONE
    }

    enum MergeKind {
        MERGE,
        SQUASH,
        REBASE
    }

    enum ApprovalKind {
        AUTOMATIC,
        MANUAL,
        REFUSING_DESTRUCTION
    }

    static <T> void ifSet(@Nullable T value, Consumer<T> setter) {
        if (value != null) {
            setter.accept(value);
        }
    }

    static <T> T required(@Nullable T value, String property) {
        if (value == null) {
            throw new InvalidInputException("Set the property waybill." + property + ".");
        }
        return value;
    }
}
