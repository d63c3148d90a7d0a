package dev.waybill.scheduling;

import java.util.List;

/**
 * Picks the one destination for a request's workload group. It is asked only about a group that needs a new place and
 * has at least one, never about a dependency, and from whichever threads use the {@link Scheduler}.
 */
@FunctionalInterface
public interface DestinationChooser {
    /** Returns one of {@link Candidates#eligible()}. Anything else fails the decision. */
    Destination choose(Candidates candidates);

    /**
     * The default. The same names give the same choice in every process and release, requests spread evenly, and adding
     * or removing a destination changes only the choices that involve it.
     */
    static DestinationChooser evenSpread() {
        return new RendezvousChooser();
    }

    /** What there is to choose from, and for what. */
    final class Candidates {
        private final Work work;
        private final WorkloadGroup group;
        private final List<Destination> eligible;

        Candidates(Work work, WorkloadGroup group, List<Destination> eligible) {
            this.work = work;
            this.group = group;
            this.eligible = eligible;
        }

        /** The work being scheduled. */
        public Work work() {
            return work;
        }

        /** The group that needs a destination. */
        public WorkloadGroup group() {
            return group;
        }

        /** Sorted by name, and never empty. */
        public List<Destination> eligible() {
            return eligible;
        }
    }
}
