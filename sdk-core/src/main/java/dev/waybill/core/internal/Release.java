package dev.waybill.core.internal;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;

/**
 * Waybill's modules share internal classes that change between releases. Each module's entry points call this, so that
 * a mixture is a message at once and not a linkage error in the middle of a run. Its signature never changes.
 */
public final class Release {
    private static final List<String> MODULES = List.of(
            "core",
            "scheduling",
            "terraform",
            "gitstate",
            "tfe",
            "kubernetes",
            "testkit",
            "promise",
            "flow",
            "flow-testkit",
            "spring-boot");
    private static final Map<String, String> VERSIONS = versions();

    private Release() {}

    /** Throws if the jars beside this one differ in version. One without Maven's metadata is not judged. */
    public static void requireOne() {
        if (Set.copyOf(VERSIONS.values()).size() > 1) {
            throw new WaybillException("Waybill's artifacts are of different releases: " + VERSIONS
                    + ". Import sdk-bom to give them one version.");
        }
    }

    private static Map<String, String> versions() {
        Map<String, String> versions = new TreeMap<>();
        for (String module : MODULES) {
            String file = "META-INF/maven/dev.waybill/sdk-" + module + "/pom.properties";
            try (InputStream in = Release.class.getClassLoader().getResourceAsStream(file)) {
                if (in != null) {
                    Properties maven = new Properties();
                    maven.load(in);
                    versions.put("sdk-" + module, maven.getProperty("version", ""));
                }
            } catch (IOException e) {
                throw new WaybillException("Cannot read " + file + ": " + e, e);
            }
        }
        return versions;
    }
}
