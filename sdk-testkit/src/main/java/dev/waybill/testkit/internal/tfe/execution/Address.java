package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a managed resource instance. The module is empty for the root, and the key null for a single one. */
public record Address(String module, String type, String name, Value key) {
    private static final String KEY = "\\[(?:0|[1-9]\\d{0,8}|\"[^\"\\\\\\p{Cntrl}]*\")]";
    private static final Pattern SYNTAX = Pattern.compile(
            "((?:module\\.[\\w-]+(?:" + KEY + ")?\\.)*+)(?!module\\.)([\\w-]+)\\.([\\w-]+)(" + KEY + ")?");

    public static Address parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new InvalidInputException(
                    Text.quote(text) + " is not a resource address. Write one like aws_s3_bucket.assets.");
        }
        String module = parts.group(1);
        Value key =
                parts.group(4) == null ? Value.NULL : Json.parse(parts.group(4)).get("[0]");
        return new Address(
                module.isEmpty() ? "" : module.substring(0, module.length() - 1), parts.group(2), parts.group(3), key);
    }

    String provider() {
        String prefix = type.split("_", 2)[0];
        return prefix.equals("terraform")
                ? "terraform.io/builtin/terraform"
                : "registry.terraform.io/hashicorp/" + prefix;
    }

    @Override
    public String toString() {
        return (module.isEmpty() ? "" : module + ".") + type + "." + name
                + (key.isNull() ? "" : "[" + key.toJson() + "]");
    }
}
