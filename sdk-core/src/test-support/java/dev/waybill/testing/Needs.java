package dev.waybill.testing;

import dev.waybill.core.internal.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/**
 * What a test needs beyond a JDK. When it is absent the test is skipped with the reason, or fails under
 * {@code -Dwaybill.requireAll}. Call these from a test, a {@code @BeforeAll} or a {@code @TestFactory}.
 */
public final class Needs {
    private Needs() {}

    /** A file or directory in the folder of outside data that {@code -Dwaybill.shared} names. */
    public static Path shared(String relativePath) {
        String folder = System.getProperty("waybill.shared", "");
        if (folder.isEmpty()) {
            throw absent("outside data: set -Dwaybill.shared=DIR");
        }
        Path path = Path.of(folder, relativePath);
        if (!Files.exists(path)) {
            throw absent("outside data: " + path + " does not exist");
        }
        return path;
    }

    /** A variable that {@code .ci/services start} exports. */
    public static String service(String variable) {
        String value = System.getenv(variable);
        if (value == null || value.isEmpty()) {
            throw absent("a service: " + variable + " is unset; see .ci/services");
        }
        return value;
    }

    /** The folder of Terraform providers that {@code .ci/services} installs, so that no test asks a registry. */
    public static Path providerMirror() {
        // A machine may set this variable for purposes of its own.
        Path mirror = Path.of(service("TF_CLI_CONFIG_FILE")).resolveSibling("mirror");
        if (!Files.isDirectory(mirror)) {
            throw absent("the provider mirror " + mirror + "; see .ci/services");
        }
        return mirror;
    }

    /** A program on the PATH. */
    public static Path program(String name) {
        return Programs.find(name, System.getenv("PATH")).orElseThrow(() -> absent(name + " on the PATH"));
    }

    private static RuntimeException absent(String need) {
        String required = System.getProperty("waybill.requireAll", "false");
        return required.equals("false")
                ? new TestAbortedException("Skipped: needs " + need)
                : new IllegalStateException("waybill.requireAll is set, and this test needs " + need);
    }
}
