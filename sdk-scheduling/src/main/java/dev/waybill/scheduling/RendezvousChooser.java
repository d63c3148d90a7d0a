package dev.waybill.scheduling;

import java.util.List;

/** Rendezvous hashing: each destination gets a score from its name and the group's, and the highest wins. */
final class RendezvousChooser implements DestinationChooser {
    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    @Override
    public Destination choose(Candidates candidates) {
        List<Destination> eligible = candidates.eligible();
        Destination best = eligible.get(0);
        if (eligible.size() == 1) {
            return best;
        }
        long group = hash(candidates.work().id() + " " + candidates.group().directory());
        long bestScore = Long.MIN_VALUE;
        for (Destination destination : eligible) {
            long score = mix(group + destination.nameHash());
            if (score > bestScore) {
                bestScore = score;
                best = destination;
            }
        }
        return best;
    }

    /** FNV-1a, mixed so that names which differ in one character score independently. */
    static long hash(String text) {
        long hash = FNV_OFFSET;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return mix(hash);
    }

    /** SplitMix64's finaliser. */
    private static long mix(long bits) {
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}
