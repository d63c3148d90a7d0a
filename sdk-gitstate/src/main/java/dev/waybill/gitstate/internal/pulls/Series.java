package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.internal.Digests;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a topic's latest pull request. Each has a branch of its own, numbered from 1 with no gap, so an ended one is never
 * taken for a later one, no list is paged through, and callers that race choose the same name. For one thread.
 */
public final class Series {
    private static final int LONGEST_NAME = 80;
    private static final int MOST_REMEMBERED = 10_000;

    /** The latest pull request, if there has been one, and the branch for the next. */
    record Latest(Optional<Pull> pull, String branch, String nextBranch) {}

    private final ForgeClient forge;
    private final String store;

    /** By stem, a number that is known to have been used. */
    private final Map<String, Integer> reached = new HashMap<>();

    /** {@code store} tells this store from others in the repository. */
    public Series(ForgeClient forge, String store) {
        this.forge = forge;
        this.store = store;
    }

    /** Doubles its stride until it overshoots, and then halves the gap. An open one is always the last. */
    Latest latest(String key) {
        String stem = stem(key);
        int used = reached.getOrDefault(stem, 1) - 1;
        int unused = Integer.MAX_VALUE;
        int stride = 0;
        Optional<Pull> latest = Optional.empty();
        while (used + 1 < unused && latest.filter(Pull::isOpen).isEmpty()) {
            int next = unused == Integer.MAX_VALUE ? used + Math.max(1, stride) : (used + unused) / 2;
            stride = Math.max(1, stride * 2);
            Optional<Pull> found = forge.find(stem + next);
            if (found.isPresent()) {
                latest = found;
                used = next;
            } else {
                unused = next;
            }
        }
        if (reached.size() >= MOST_REMEMBERED) {
            reached.clear();
        }
        reached.put(stem, Math.max(1, used));
        return new Latest(latest, stem + used, stem + (used + 1));
    }

    private String stem(String key) {
        String name = key.replaceAll("[^A-Za-z0-9]+", "-");
        return "waybill/" + name.substring(0, Math.min(name.length(), LONGEST_NAME)) + "-"
                + Digests.sha256Hex(store + "\0" + key).substring(0, 16) + "-";
    }
}
