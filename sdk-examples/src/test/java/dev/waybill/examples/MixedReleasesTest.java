package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.Release;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"tfe.TfeClient", "terraform.UnitGraph", "testkit.FakeTfe"})
record MixedReleasesTest(String entryPoint) {
    @Test
    void twoVersionsAreNamed(@TempDir Path otherJar) throws IOException {
        FileSet.builder()
                .add("META-INF/maven/dev.waybill/sdk-core/pom.properties", "version=2.0")
                .add("META-INF/maven/dev.waybill/sdk-tfe/pom.properties", "version=1.0")
                .build()
                .writeTo(otherJar);

        try (URLClassLoader loader = new URLClassLoader(classPath(otherJar), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> start(loader))
                    .cause()
                    .hasMessageContainingAll("sdk-core=2.0", "sdk-tfe=1.0", "sdk-bom");
        }
    }

    @Test
    void soIsACoreFromBeforeTheCheck() throws IOException {
        try (URLClassLoader loader = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(Release.class.getName())) {
                    throw new ClassNotFoundException(name);
                }
                return super.findClass(name);
            }
        }) {
            assertThatThrownBy(() -> start(loader)).cause().hasMessageContainingAll("sdk-core is older", "sdk-bom");
        }
    }

    private void start(ClassLoader loader) throws ReflectiveOperationException {
        loader.loadClass("dev.waybill." + entryPoint).getMethod("builder").invoke(null);
    }

    private static URL[] classPath(Path... first) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : first) {
            urls.add(entry.toUri().toURL());
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
