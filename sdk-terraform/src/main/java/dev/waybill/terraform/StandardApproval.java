package dev.waybill.terraform;

import java.util.List;
import java.util.stream.Collectors;

/** The ready-made approvals that need no state. */
enum StandardApproval implements Approval {
    AUTOMATIC {
        @Override
        public boolean isAutomatic() {
            return true;
        }

        @Override
        public Decision decide(Plan plan) {
            return Decision.approve();
        }
    },
    MANUAL {
        @Override
        public Decision decide(Plan plan) {
            return Decision.hold("a person must approve " + plan.id());
        }
    },
    REFUSING_DESTRUCTION {
        @Override
        public Decision decide(Plan plan) {
            if (!plan.isDestructive()) {
                return Decision.approve();
            }
            List<String> doomed = plan.changes().stream()
                    .filter(change -> change.action().isDestructive())
                    .map(ResourceChange::address)
                    .toList();
            int count = Math.max(doomed.size(), plan.summary().destroyed());
            String names = doomed.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "));
            return Decision.reject("the plan would destroy " + count + (count == 1 ? " resource" : " resources")
                    + (names.isEmpty() ? "" : ": " + names + (count > NAMES_SHOWN ? ", ..." : "")));
        }
    };

    private static final int NAMES_SHOWN = 10;
}
