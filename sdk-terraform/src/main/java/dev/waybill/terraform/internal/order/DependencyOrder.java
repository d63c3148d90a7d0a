package dev.waybill.terraform.internal.order;

import dev.waybill.core.internal.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The rule of who waits for whom. A graph, the reconcile loop and a controller each say how the units ahead stand, by
 * what they know of them. Those ahead are a unit's dependencies or, when it is taken down, its dependants.
 */
public final class DependencyOrder {
    private DependencyOrder() {}

    /**
     * How one unit stands towards another that comes after it.
     *
     * @param problem completes a sentence about the unit, as "is failed" does; empty if it is out of the way
     * @param planned whether the problem is only that it has planned and not applied
     */
    public record Standing(String unit, String problem, boolean planned) {
        public static Standing clear(String unit) {
            return new Standing(unit, "", false);
        }

        public static Standing blocking(String unit, String problem) {
            return new Standing(unit, problem, false);
        }

        /** A sentence about it as a {@code "dependency"} or a {@code "dependant"}. */
        public String as(String relation) {
            return "its " + relation + " " + Text.quote(unit) + " " + problem;
        }
    }

    /** Those that hold a unit back. One that only plans may follow another's plan. Lazy, as a standing may cost a read. */
    public static Stream<Standing> blockers(Stream<Standing> ahead, boolean planOnly) {
        return ahead.filter(other -> !other.problem().isEmpty() && !(planOnly && other.planned()));
    }

    /**
     * Whether a standing request to destroy waits for a dependant. Only the order among such requests is kept: a
     * dependant that stays does not forbid one.
     */
    public static boolean isDestroyedFirst(boolean dependantIsLeaving, boolean dependantIsReady) {
        return dependantIsLeaving && !dependantIsReady;
    }

    /** Every unit that one or more links lead to, which includes the start only if it is in a cycle. */
    public static Set<String> reachable(String start, Function<String, List<String>> links) {
        Set<String> seen = new HashSet<>();
        Deque<String> unvisited = new ArrayDeque<>(links.apply(start));
        while (!unvisited.isEmpty()) {
            String name = unvisited.remove();
            if (seen.add(name)) {
                unvisited.addAll(links.apply(name));
            }
        }
        return seen;
    }
}
