package dev.waybill.gitstate;

import dev.waybill.testkit.GitRemote;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/** A remote for each test, and stores on it that are closed afterwards. A second store stands for another process. */
abstract class StoreFixture {
    final GitRemote remote = GitRemote.create();
    final List<Duration> pauses = new CopyOnWriteArrayList<>();
    private final List<GitStateStore> stores = new ArrayList<>();

    final GitStateStore store = open(UnaryOperator.identity());
    final Dispatcher dispatcher = Samples.dispatcher(store);

    /** Pauses are noted in place of being made. */
    final GitStateStore open(UnaryOperator<GitStateStore.Builder> settings) {
        GitStateStore opened = settings.apply(
                        GitStateStore.builder(remote.httpUrl()).sleeper(pauses::add))
                .build();
        stores.add(opened);
        return opened;
    }

    final Dispatcher another() {
        return Samples.dispatcher(open(UnaryOperator.identity()));
    }

    final Map<String, String> content() {
        return Samples.content(remote);
    }

    final String head() {
        return remote.head().orElseThrow();
    }

    @AfterEach
    final void closeAll() {
        stores.forEach(GitStateStore::close);
        remote.close();
    }
}
