package dev.waybill.testkit.internal.tfe.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The faults that are waiting to strike. */
public final class Faults {
    private final List<Armed> armed = new ArrayList<>();

    public synchronized void add(FaultRule rule) {
        armed.add(new Armed(rule));
    }

    public synchronized void clear() {
        armed.clear();
    }

    public synchronized Optional<FaultRule> strike(Request request) {
        armed.removeIf(fault -> fault.seen >= (long) fault.rule.skip() + fault.rule.times());
        for (Armed fault : armed) {
            if (request.matches(fault.rule.method(), fault.rule.path()) && fault.seen++ >= fault.rule.skip()) {
                return Optional.of(fault.rule);
            }
        }
        return Optional.empty();
    }

    private static final class Armed {
        final FaultRule rule;
        long seen;

        Armed(FaultRule rule) {
            this.rule = rule;
        }
    }
}
