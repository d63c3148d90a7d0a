package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.hcl.Arguments;
import dev.waybill.terraform.internal.hcl.BlockBody;
import dev.waybill.terraform.internal.hcl.BlockBody.Nested;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The arguments and nested blocks between a pair of braces in a {@link TerraformConfiguration}. Immutable. */
public final class Block {
    private final BlockBody body;

    private Block(Builder builder) {
        body = new BlockBody(new LinkedHashMap<>(builder.arguments), List.copyOf(builder.blocks));
    }

    /** A block with nothing in it. */
    public static Block empty() {
        return builder().build();
    }

    /** A block with these arguments, in name order, each read as by {@link Builder#set}. */
    public static Block of(Map<String, ?> arguments) {
        Builder builder = builder();
        new TreeMap<>(arguments).forEach(builder::set);
        return builder.build();
    }

    /** Starts an empty block. */
    public static Builder builder() {
        return new Builder();
    }

    BlockBody body() {
        return body;
    }

    /** A copy that starts with one more argument. */
    Block startingWith(String name, @Nullable Object value) {
        Builder builder = builder().set(name, value);
        body.arguments().forEach(builder::set);
        builder.blocks.addAll(body.blocks());
        return builder.build();
    }

    /** Collects a block's contents, refusing a name that is not an identifier or is used twice. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Object> arguments = new LinkedHashMap<>();
        private final List<Nested> blocks = new ArrayList<>();

        private Builder() {}

        /**
         * Sets an argument to an {@link Expression}, a string, number, boolean, {@link Value} or null, or to maps and
         * collections of those. Strings, in keys too, are literal text.
         */
        public Builder set(String name, @Nullable Object value) {
            Hcl.checkIdentifier(name, "an argument");
            if (arguments.containsKey(name)
                    || blocks.stream().anyMatch(block -> block.type().equals(name))) {
                throw setTwice(name);
            }
            arguments.put(name, Arguments.copyOf(value));
            return this;
        }

        /** Adds a nested block. Several of one type keep their order. */
        public Builder block(String type, Block body) {
            return add(new Nested(type, null, body.body));
        }

        /** Adds a nested block with a label, such as {@code provisioner "local-exec"} or {@code dynamic "rule"}. */
        public Builder block(String type, String label, Block body) {
            return add(new Nested(type, Hcl.checkIdentifier(label, "a block's label"), body.body));
        }

        private Builder add(Nested block) {
            if (arguments.containsKey(Hcl.checkIdentifier(block.type(), "a block"))) {
                throw setTwice(block.type());
            }
            blocks.add(block);
            return this;
        }

        private static InvalidInputException setTwice(String name) {
            return new InvalidInputException("Argument " + Text.quote(name) + " is set twice in one block; keep one");
        }

        /** Makes the block. The builder can be used again. */
        public Block build() {
            return new Block(this);
        }
    }
}
