package dev.waybill.core.internal;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Queue;

/**
 * Finds any number of words in one pass over a text, by the method of Aho and Corasick. The trie is kept in arrays, since
 * a word may be a whole certificate bundle. Immutable.
 */
final class WordFinder {
    private static final int ROOT = 0;

    private final char[] letter;
    private final int[] firstChild;
    private final int[] nextSibling;

    /** The node of the longest proper suffix that also begins a word. */
    private final int[] fallback;

    /** The length of the longest word that ends at the node. */
    private final int[] longestWord;

    WordFinder(Collection<String> words) {
        int capacity = 1 + words.stream().mapToInt(String::length).sum();
        letter = new char[capacity];
        firstChild = new int[capacity];
        nextSibling = new int[capacity];
        fallback = new int[capacity];
        longestWord = new int[capacity];
        int nodes = 1;
        for (String word : words) {
            int node = ROOT;
            for (int i = 0; i < word.length(); i++) {
                int child = childOf(node, word.charAt(i));
                if (child == ROOT) {
                    child = nodes++;
                    letter[child] = word.charAt(i);
                    nextSibling[child] = firstChild[node];
                    firstChild[node] = child;
                }
                node = child;
            }
            longestWord[node] = word.length();
        }
        linkFallbacks();
    }

    /** The positions of the text that are part of some word. */
    BitSet coveredIn(String text) {
        BitSet covered = new BitSet();
        int node = ROOT;
        for (int end = 1; end <= text.length(); end++) {
            node = step(node, text.charAt(end - 1));
            covered.set(end - longestWord[node], end);
        }
        return covered;
    }

    private void linkFallbacks() {
        Queue<Integer> shallowestFirst = new ArrayDeque<>(List.of(ROOT));
        while (!shallowestFirst.isEmpty()) {
            int node = shallowestFirst.remove();
            for (int child = firstChild[node]; child != ROOT; child = nextSibling[child]) {
                fallback[child] = node == ROOT ? ROOT : step(fallback[node], letter[child]);
                longestWord[child] = Math.max(longestWord[child], longestWord[fallback[child]]);
                shallowestFirst.add(child);
            }
        }
    }

    private int step(int from, char next) {
        for (int node = from; ; node = fallback[node]) {
            int child = childOf(node, next);
            if (child != ROOT || node == ROOT) {
                return child;
            }
        }
    }

    /** The root if there is none. */
    private int childOf(int node, char next) {
        int child = firstChild[node];
        while (child != ROOT && letter[child] != next) {
            child = nextSibling[child];
        }
        return child;
    }
}
