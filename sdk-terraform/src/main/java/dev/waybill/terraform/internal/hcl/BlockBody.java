package dev.waybill.terraform.internal.hcl;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands between a block's braces. Each argument is {@linkplain Arguments a private copy}. */
public record BlockBody(Map<String, Object> arguments, List<Nested> blocks) {
    /** A nested block, such as {@code lifecycle}, or {@code provisioner "local-exec"} with its label. */
    public record Nested(String type, @Nullable String label, BlockBody body) {}
}
