package dev.waybill.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.terraform.internal.hcl.BlockJson;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of one {@code .tf.json} file, in which text stays text: a {@code String} reaches Terraform as written,
 * whatever it contains, and only an {@link Expression} is evaluated. Immutable.
 *
 * <pre>{@code
 * String name = TerraformConfiguration.identifier("bucket", namespace, requestName);
 * String json = TerraformConfiguration.builder()
 *         .resource("aws_s3_bucket", name, Block.builder().set("bucket", requestedName).build())
 *         .output(name, Expression.reference("aws_s3_bucket", name, "arn"))
 *         .build()
 *         .toJson();
 * }</pre>
 */
public final class TerraformConfiguration {
    private final Value document;

    private TerraformConfiguration(Value document) {
        this.document = document;
    }

    /** Starts an empty file. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * A name for a resource, module or output, made from any text. Different parts never give the same name, so
     * requests can share a root. Parts are joined by {@code __}; a byte that is not an ASCII letter, a digit or {@code
     * -} becomes {@code _} and two hex digits, as does a leading digit or {@code -}.
     */
    public static String identifier(String first, String... rest) {
        if (first.isEmpty()) {
            throw new InvalidInputException("The first part of an identifier must not be empty");
        }
        StringBuilder name = new StringBuilder();
        for (String part : Stream.concat(Stream.of(first), Stream.of(rest)).toList()) {
            name.append(name.isEmpty() ? "" : "__");
            for (byte b : part.getBytes(UTF_8)) {
                boolean letter = b > 0 && Character.isLetter(b);
                boolean allowed = letter || (!name.isEmpty() && (b == '-' || (b >= '0' && b <= '9')));
                name.append(allowed ? Character.toString(b) : "_%02x".formatted(b));
            }
        }
        return name.toString();
    }

    /** The file's text, indented. The same calls always give the same bytes. Its name must end in {@code .tf.json}. */
    public String toJson() {
        return Json.writePretty(document).stripTrailing() + "\n";
    }

    /** A root module that holds only this file, as {@code main.tf.json}. */
    public Source toSource() {
        return Source.of(FileSet.builder().add("main.tf.json", toJson()).build());
    }

    @Override
    public String toString() {
        return toJson();
    }

    /**
     * Collects top-level blocks. Each method throws {@link InvalidInputException} for a name that is not an identifier,
     * a second definition of one thing, and a value that its place cannot hold. Not thread-safe.
     */
    public static final class Builder {
        private final Map<List<String>, Value> definitions = new LinkedHashMap<>();
        private final Map<String, List<Value>> providers = new LinkedHashMap<>();
        private boolean hasBackend;

        private Builder() {}

        /** Adds {@code resource "type" "name"}. */
        public Builder resource(String type, String name, Block body) {
            return define(body, "resource", type, name);
        }

        /** Adds {@code data "type" "name"}. */
        public Builder data(String type, String name, Block body) {
            return define(body, "data", type, name);
        }

        /** Adds a module call. The body holds its inputs, and {@code version} for a registry module. */
        public Builder module(String name, String source, Block body) {
            return define(body.startingWith("source", source), "module", name);
        }

        /** Declares a variable. In the body, {@code type} is an expression such as {@code list(string)}. */
        public Builder variable(String name, Block body) {
            return define(body, "variable", name);
        }

        /** Adds an output, whose value is read as by {@link Block.Builder#set}. */
        public Builder output(String name, @Nullable Object value) {
            return output(name, value, Block.empty());
        }

        /** Adds an output with settings such as {@code sensitive}, which a value derived from a secret needs. */
        public Builder output(String name, @Nullable Object value, Block settings) {
            return define(settings.startingWith("value", value), "output", name);
        }

        /** Adds a local value, read as by {@link Block.Builder#set}. */
        public Builder local(String name, @Nullable Object value) {
            Value json = BlockJson.of(
                    "locals", "locals", Block.empty().startingWith(name, value).body());
            return put(List.of("locals", name), requireNonNull(json.asMap().get(name)));
        }

        /** Configures a provider. Further configurations of the same provider each need an {@code alias}. */
        public Builder provider(String name, Block body) {
            Value json = BlockJson.of("provider", "provider " + Hcl.checkIdentifier(name, "a provider"), body.body());
            List<Value> configurations = providers.computeIfAbsent(name, key -> new ArrayList<>());
            if (configurations.stream().anyMatch(other -> other.find("alias").equals(json.find("alias")))) {
                throw new InvalidInputException(
                        "Provider " + name + " is configured twice; give each configuration its own alias");
            }
            configurations.add(json);
            definitions.put(List.of("provider", name), configurations.size() == 1 ? json : Value.of(configurations));
            return this;
        }

        /** Requires a provider from a source such as {@code hashicorp/aws}, at a constraint such as {@code ~> 6.0}. */
        public Builder requiredProvider(String name, String source, String versionConstraint) {
            Block body = Block.of(Map.of("source", source, "version", versionConstraint));
            return define(body, "terraform", "required_providers", name);
        }

        /** Requires a version of Terraform itself, such as {@code >= 1.5}. */
        public Builder requiredVersion(String versionConstraint) {
            return put(List.of("terraform", "required_version"), Value.of(versionConstraint));
        }

        /** Says where state is kept. A file has one backend, or a {@link #cloud} block. */
        public Builder backend(String type, Block body) {
            return defineBackend(body, "terraform", "backend", type);
        }

        /** Keeps state in HCP Terraform or Terraform Enterprise. */
        public Builder cloud(Block body) {
            return defineBackend(body, "terraform", "cloud");
        }

        /**
         * Renames a resource or module call in the state, so that it is not destroyed and made again.
         *
         * @since 0.2
         */
        public Builder moved(Expression from, Expression to) {
            return append("moved", "from", from, Block.of(Map.of("to", to)));
        }

        /**
         * Adopts an existing object as the resource at this address. The body has its {@code id}, and may have {@code
         * provider} or {@code for_each}.
         *
         * @since 0.2
         */
        public Builder importResource(Expression to, Block body) {
            return append("import", "to", to, body);
        }

        /**
         * Releases a resource or module call that is no longer declared: Terraform forgets it, and destroys nothing.
         * Needs Terraform 1.7 or OpenTofu 1.10.
         *
         * @since 0.2
         */
        public Builder removed(Expression from) {
            return append(
                    "removed",
                    "from",
                    from,
                    Block.builder()
                            .block("lifecycle", Block.of(Map.of("destroy", false)))
                            .build());
        }

        /**
         * Adds {@code check "name"}, whose failure warns and stops nothing. The body has {@code assert} blocks, each
         * with a {@code condition} and an {@code error_message}.
         *
         * @since 0.2
         */
        public Builder check(String name, Block body) {
            return define(body, "check", name);
        }

        /** Makes the configuration. The builder can be used again. */
        public TerraformConfiguration build() {
            return new TerraformConfiguration(nest(definitions.keySet(), 0));
        }

        /** Adds a block that has no label, and of which there is one for each address. */
        private Builder append(String type, String key, Expression address, Block body) {
            Value json = BlockJson.of(
                    type, type + " " + address, body.startingWith(key, address).body());
            List<Value> blocks = new ArrayList<>(
                    definitions.getOrDefault(List.of(type), Value.of(List.of())).asList());
            if (blocks.stream().anyMatch(other -> other.get(key).equals(json.get(key)))) {
                throw new InvalidInputException(type + " " + address + " is defined twice; drop one");
            }
            blocks.add(json);
            definitions.put(List.of(type), Value.of(blocks));
            return this;
        }

        private Builder defineBackend(Block body, String... path) {
            if (hasBackend) {
                throw new InvalidInputException("A configuration has one backend or cloud block; keep one");
            }
            define(body, path);
            hasBackend = true;
            return this;
        }

        private Builder define(Block body, String... path) {
            for (String name : path) {
                Hcl.checkIdentifier(name, "a " + path[0] + " block");
            }
            return put(List.of(path), BlockJson.of(path[0], String.join(" ", path), body.body()));
        }

        private Builder put(List<String> path, Value json) {
            if (definitions.putIfAbsent(path, json) != null) {
                throw new InvalidInputException(String.join(" ", path) + " is defined twice; rename or drop one");
            }
            return this;
        }

        private Value nest(Collection<List<String>> paths, int depth) {
            Map<String, List<List<String>>> groups = paths.stream()
                    .collect(Collectors.groupingBy(path -> path.get(depth), LinkedHashMap::new, Collectors.toList()));
            Map<String, Value> json = new LinkedHashMap<>();
            groups.forEach((key, group) -> json.put(
                    key,
                    group.get(0).size() == depth + 1
                            ? requireNonNull(definitions.get(group.get(0)))
                            : nest(group, depth + 1)));
            return Value.of(json);
        }
    }
}
