package dev.waybill.gitstate.internal.bucket;

import dev.waybill.gitstate.GitException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the bucket each question once, when it is first needed. Only the journal can tell whether the answers fit together. */
final class Snapshot implements Keys, AutoCloseable {
    private final Bucket bucket;
    private final Map<String, Optional<Blob>> objects = new HashMap<>();
    private final Map<String, SortedMap<String, String>> listings = new HashMap<>();

    private @Nullable GitException passingFault;

    Snapshot(Bucket bucket) {
        this.bucket = bucket;
    }

    @Override
    public @Nullable Blob get(String key) {
        return answerFor(key).filter(blob -> !blob.isDirectory()).orElse(null);
    }

    @Override
    public boolean keepsDirectory(String key) {
        return answerFor(key).filter(Blob::isDirectory).isPresent();
    }

    @Override
    public SortedMap<String, String> list(String prefix) {
        return new TreeMap<>(listings.computeIfAbsent(prefix, unused -> noting(() -> bucket.list(prefix))));
    }

    /** Throws again any retryable failure that a question has met. */
    void rethrowPassingFault() {
        if (passingFault != null) {
            throw passingFault;
        }
    }

    private Optional<Blob> answerFor(String key) {
        return objects.computeIfAbsent(key, unused -> noting(() -> bucket.getObjectOrDirectory(key)));
    }

    private <T> T noting(Supplier<T> question) {
        try {
            return question.get();
        } catch (GitException failure) {
            if (failure.isRetryable()) {
                passingFault = failure;
            }
            throw failure;
        }
    }

    /** An index may keep an entry, and so this, for much longer. */
    @Override
    public void close() {
        objects.clear();
        listings.clear();
    }
}
