package dev.waybill.kubernetes.internal.pass;

import java.util.List;
import java.util.regex.Pattern;

/** Terraform allows letters beyond ASCII in an output's name, and a Secret or a ConfigMap does not in a key. */
public final class OutputKeys {
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9._-]{1,253}");

    private OutputKeys() {}

    public static boolean isAllowed(String name) {
        return KEY.matcher(name).matches();
    }

    /** A sentence for the status; empty if no output was left out. */
    public static String explain(List<String> leftOut) {
        return leftOut.isEmpty()
                ? ""
                : "These outputs are left out, since Kubernetes allows no such key: " + String.join(", ", leftOut)
                        + ".";
    }
}
