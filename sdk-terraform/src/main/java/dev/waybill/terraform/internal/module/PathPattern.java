package dev.waybill.terraform.internal.module;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names, one for each level below some directory, that a path with wildcards or templates may reach. It errs towards
 * reaching: of each step only the plain text at its two ends is compared.
 */
record PathPattern(List<String> steps) {
    private static final String ANY_LEVELS = "**";

    /** Through a link that loops, each step is one level of recursion. */
    private static final int MOST_STEPS = 100;

    private static final Pattern PLAIN_START = Pattern.compile("[^$%*?\\[{\\\\]*+");

    /** What may stand for a slash: any levels, a template, or alternatives that go on in the next step. */
    private static final Pattern OPEN = Pattern.compile("\\*\\*|[$%]\\{|\\{[^{}]*+(\\{|$)|^\\.{0,2}$");

    /** What {@code fileset} takes. */
    static PathPattern ofGlob(String glob) {
        List<String> steps = glob.isEmpty() ? List.of() : List.of(glob.split("/", -1));
        return steps.size() > MOST_STEPS ? startingWith("") : new PathPattern(steps);
    }

    /** Each name that begins so, and all below it. */
    static PathPattern startingWith(String start) {
        return new PathPattern(List.of(start + ANY_LEVELS));
    }

    boolean mayReach(String name) {
        if (steps.isEmpty()) {
            return false;
        }
        String step = steps.get(0);
        Matcher start = PLAIN_START.matcher(step);
        String first = start.lookingAt() ? start.group() : "";
        if (isOpen()) {
            return first.equals(step) || name.startsWith(first);
        }
        int last = "*?]}\\".chars().map(step::lastIndexOf).max().orElseThrow();
        return first.equals(step)
                ? name.equals(step)
                : name.startsWith(first) && name.endsWith(step.substring(last + 1));
    }

    /** What may be reached inside a directory that this one {@linkplain #mayReach reaches}. */
    PathPattern below() {
        return isOpen() ? startingWith("") : new PathPattern(steps.subList(1, steps.size()));
    }

    private boolean isOpen() {
        return OPEN.matcher(steps.get(0)).find();
    }
}
