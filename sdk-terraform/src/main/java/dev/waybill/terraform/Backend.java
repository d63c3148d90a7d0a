package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link CliUnit} keeps its state. Except for {@link #ofModule()}, a backend is written as an override file
 * into the unit's private copy of the module, and replaces the whole of the module's own backend or cloud block.
 *
 * <pre>{@code
 * Backend.s3("acme-state", "network.tfstate", "eu-west-1").with("use_lockfile", true)
 * }</pre>
 *
 * <p>Immutable. Settings are literal: no text in them is evaluated by Terraform.
 */
public final class Backend {
    private static final Pattern LEADING_TRIVIA =
            Pattern.compile("\\G(?:[\\s\\uFEFF]++|(?:#|//)[^\\n]*+|(?s:/\\*.*?\\*/))");
    private static final Pattern BLOCK = Pattern.compile("\\b(?:backend\\s+\"?([\\w-]+)\"?|cloud)\\s*\\{");

    private static final int LONGEST_LABEL = 63;

    private final BackendBlock block;

    private Backend(String type, @Nullable String customText) {
        this(new BackendBlock(type, customText, Map.of(), false));
    }

    private Backend(BackendBlock block) {
        this.block = block;
    }

    /**
     * The backend that the module declares; the default. A module whose state would then land in the private working
     * directory, because it declares no backend or a local one with a relative path, is refused.
     */
    public static Backend ofModule() {
        return new Backend("of the module", "");
    }

    /** Any of Terraform's backends by its type, such as {@code gcs}, to be filled in by {@link #with}. */
    public static Backend of(String type) {
        return new Backend(Hcl.checkIdentifier(type, "a backend"), null);
    }

    /** A file on this machine. The states of other CLI workspaces go under the same name with {@code .d} added. */
    public static Backend local(Path stateFile) {
        String path = stateFile.toAbsolutePath().normalize().toString();
        return of("local").with("path", path).with("workspace_dir", path + ".d");
    }

    /** A key in Consul, at an address of the form {@code host:port}. */
    public static Backend consul(String address, String path) {
        return of("consul").with("address", address).with("path", path);
    }

    /** An object in S3. It is locked only if you add {@code use_lockfile} or {@code dynamodb_table}. */
    public static Backend s3(String bucket, String key, String region) {
        return of("s3").with("bucket", bucket).with("key", key).with("region", region);
    }

    /** A blob in an Azure storage account. */
    public static Backend azurerm(String resourceGroup, String storageAccount, String container, String key) {
        return of("azurerm")
                .with("resource_group_name", resourceGroup)
                .with("storage_account_name", storageAccount)
                .with("container_name", container)
                .with("key", key);
    }

    /** The Secret {@code tfstate-WORKSPACE-SUFFIX}. Add {@code config_path} or {@code in_cluster_config}. */
    public static Backend kubernetes(String namespace, String secretSuffix) {
        return of("kubernetes").with("secret_suffix", secretSuffix).with("namespace", namespace);
    }

    /**
     * A workspace of HCP Terraform, or of Terraform Enterprise if you add {@code hostname}, whose execution mode is
     * local. To select by tag, replace the setting "workspaces" with a map that holds {@code tags}.
     */
    public static Backend cloud(String organization, String workspace) {
        return of(BackendBlock.CLOUD).with("organization", organization).with("workspaces", Map.of("name", workspace));
    }

    /** What tf-controller gives an object that names no backend: a Secret in the cluster that the process runs in. The
     * suffix becomes a label, so a name of more than 63 characters is cut short and ends in a digest of the whole. */
    public static Backend tfControllerDefault(String namespace, String name) {
        return kubernetes(namespace, Digests.fitted(name, LONGEST_LABEL)).with("in_cluster_config", true);
    }

    /**
     * What Terraform-Operator gives an object that names no backend: a key in the Consul of {@code tf-system}. As
     * there, it gives way to a {@code backend_override.tf} of the module's own.
     */
    public static Backend terraformOperatorDefault(String namespace, String name) {
        Backend consul = consul(
                        "hashicorp-consul-server.tf-system:8500", "terraform/" + namespace + "/" + name + ".tfstate")
                .with("scheme", "http");
        return new Backend(consul.block.yieldingToModule());
    }

    /**
     * Configuration of your own: a bare {@code backend} or {@code cloud} block, as tf-controller takes it, or a whole
     * file with its {@code terraform} block, as Terraform-Operator does.
     *
     * @throws InvalidInputException if the text holds no such block
     */
    public static Backend custom(String text) {
        String code = LEADING_TRIVIA.matcher(text).replaceAll("").stripTrailing();
        Matcher block = BLOCK.matcher(code);
        if (!block.find()) {
            throw new InvalidInputException("The custom backend holds no backend or cloud block. Write it as"
                    + " backend \"TYPE\" { ... }, with or without terraform { ... } around it.");
        }
        String file = block.start() == 0 ? "terraform {\n" + code + "\n}\n" : code + "\n";
        return new Backend(Objects.requireNonNullElse(block.group(1), BackendBlock.CLOUD), file);
    }

    /**
     * A copy with one setting added or replaced. On {@link #custom} and {@link #ofModule()} it completes the block, as
     * {@code -backend-config} does.
     *
     * @param value a {@link Secret}, or anything that {@link Value#of} accepts
     */
    public Backend with(String name, Object value) {
        return new Backend(block.with(name, value));
    }

    /** The override file, with {@code [secret]} for each {@link Secret}; empty for {@link #ofModule()}. */
    public String text() {
        return block.overrideFile(Secret::toString);
    }

    BackendBlock block() {
        return block;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Backend that && block.equals(that.block);
    }

    @Override
    public int hashCode() {
        return block.hashCode();
    }

    /** Names the type alone, since custom text may hold credentials. */
    @Override
    public String toString() {
        return block.toString();
    }
}
