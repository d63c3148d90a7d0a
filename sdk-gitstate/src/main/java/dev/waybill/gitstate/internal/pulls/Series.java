package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.git.SideBranches;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds a topic's latest pull request. Each has a branch of its own, numbered from 1, so an ended one is never taken for
 * a later one, no list is paged through, and callers that race choose the same name. For one thread.
 *
 * <p>An administrator who deletes a pull request leaves a gap, at which counting stops. An open one always has its
 * branch, so the topic's branches are looked at before it is said that none is open.
 */
public final class Series {
    private static final int LONGEST_NAME = 80;
    private static final int MOST_REMEMBERED = 10_000;

    /** The latest pull request, if there has been one, and the branch for the next. */
    record Latest(Optional<Pull> pull, String branch, String nextBranch) {}

    private final ForgeClient forge;
    private final SideBranches branches;
    private final String store;

    /** By stem, the number of the latest that was seen. */
    private final Map<String, Integer> reached = new HashMap<>();

    /** The branches that have outlived their pull requests. */
    private final Set<String> ended = new HashSet<>();

    /** {@code store} tells this store from others in the repository. */
    public Series(ForgeClient forge, SideBranches branches, String store) {
        this.forge = forge;
        this.branches = branches;
        this.store = store;
    }

    Latest latest(String key) {
        if (reached.size() + ended.size() >= MOST_REMEMBERED) {
            reached.clear();
            ended.clear();
        }
        Search search = new Search(stem(key));
        search.countFrom(reached.getOrDefault(search.stem, 1));
        if (!search.hasOpen()) {
            search.askBranches();
        }
        Optional<Map.Entry<Integer, Pull>> latest = search.found.entrySet().stream()
                .max(Map.Entry.comparingByValue(
                        Comparator.comparing(Pull::isOpen).thenComparing(Pull::number)));
        int number = latest.map(Map.Entry::getKey).orElse(search.next);
        reached.put(search.stem, number);
        return new Latest(latest.map(Map.Entry::getValue), search.stem + number, search.stem + search.next);
    }

    private String stem(String key) {
        String name = key.replaceAll("[^A-Za-z0-9]+", "-");
        return "waybill/" + name.substring(0, Math.min(name.length(), LONGEST_NAME)) + "-"
                + Digests.sha256Hex(store + "\0" + key).substring(0, 16) + "-";
    }

    /** What one call learns of one topic. */
    private final class Search {
        final String stem;

        /** By the number of their branches. */
        final TreeMap<Integer, Pull> found = new TreeMap<>();

        int next;

        Search(String stem) {
            this.stem = stem;
        }

        boolean hasOpen() {
            return found.values().stream().anyMatch(Pull::isOpen);
        }

        /** Doubles its stride until it overshoots, and then halves the gap. */
        void countFrom(int first) {
            int used = first - 1;
            int unused = Integer.MAX_VALUE;
            for (int stride = 0; used + 1 < unused && !hasOpen(); stride = Math.max(1, stride * 2)) {
                int number = unused == Integer.MAX_VALUE ? used + Math.max(1, stride) : (used + unused) / 2;
                if (ask(number)) {
                    used = number;
                } else {
                    unused = number;
                }
            }
            next = used + 1;
        }

        void askBranches() {
            for (String branch : branches.startingWith(stem)) {
                String digits = branch.substring(stem.length());
                if (digits.matches("[1-9][0-9]{0,7}") && !ended.contains(branch) && !digits.equals("" + next)) {
                    ask(Integer.parseInt(digits));
                }
            }
            if (!found.isEmpty() && found.lastKey() >= next) {
                countFrom(found.lastKey() + 1);
            }
        }

        private boolean ask(int number) {
            Optional<Pull> pull = forge.find(stem + number);
            pull.ifPresent(its -> {
                found.put(number, its);
                if (!its.isOpen()) {
                    ended.add(stem + number);
                }
            });
            return pull.isPresent();
        }
    }
}
