package dev.waybill.examples.bench.git;

import dev.waybill.gitstate.GitStateStore;
import java.util.List;

/** One delivery in a JVM that has done nothing else. */
final class FirstDelivery {
    static final List<String> LIBRARIES = List.of(
            "sdk-core",
            "sdk-scheduling",
            "sdk-gitstate",
            "snakeyaml",
            "jackson-core",
            "org.eclipse.jgit",
            "JavaEWAH",
            "commons-codec",
            "slf4j-api",
            "slf4j-simple");

    private FirstDelivery() {}

    /** Takes the repository's URL, its number of files, and the request's number. */
    public static void main(String[] args) {
        Estate estate = new Estate(Integer.parseInt(args[1]), false);
        try (GitStateStore store = GitStateStore.builder(args[0]).build()) {
            if (estate.dispatcher(store)
                    .deliver(estate.work(Integer.parseInt(args[2]), 0))
                    .commits()
                    .isEmpty()) {
                throw new IllegalStateException("The delivery changed nothing");
            }
        }
    }
}
