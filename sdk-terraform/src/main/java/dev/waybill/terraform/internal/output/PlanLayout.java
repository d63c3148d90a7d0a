package dev.waybill.terraform.internal.output;

import dev.waybill.core.Value;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.ResourceChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Lays out the chosen changes of a plan within a length, for people to read. */
public final class PlanLayout {
    /** The default length. Whoever allows more wants to read everything, so nothing is cut that need not be. */
    public static final int USUAL_LENGTH = 60_000;

    /** What the summary, the fences and the counts of what is left out can take. */
    private static final int FRAME = 350;

    private static final int MOST_LINES_OF_A_CHANGE = 200;
    private static final Pattern BACKTICKS = Pattern.compile("`{3,}");

    private final Plan plan;
    private final int maxLength;
    private final List<Entry> chosen = new ArrayList<>();
    private final int others;
    private final PlanSummary summary;

    private record Entry(String address, ChangeAction action, Sides values, Value details) {
        List<String> lines(boolean wholeValues) {
            return ChangeLines.of(address, action, values, details, wholeValues);
        }
    }

    public PlanLayout(Plan plan, Predicate<String> addresses, int maxLength) {
        this.plan = plan;
        this.maxLength = maxLength;
        Value json = plan.json().orElse(Value.NULL);
        List<Value> resources = json.find("resource_changes").map(Value::asList).orElse(List.of());
        Plan.Builder counted = Plan.builder(plan.id());
        for (int i = 0; i < plan.changes().size(); i++) {
            ResourceChange change = plan.changes().get(i);
            if (addresses.test(change.address())) {
                Value details = resources.size() == plan.changes().size()
                        ? resources.get(i).find("change").orElse(Value.NULL)
                        : Value.NULL;
                chosen.add(new Entry(
                        change.address(), change.action(), new Sides(change.before(), change.after()), details));
                counted.change(change);
            }
        }
        // What cannot be undone comes first, so that it is the last to be cut.
        chosen.sort(Comparator.comparing(entry -> !entry.action().isDestructive()));
        summary = chosen.size() == plan.changes().size()
                ? plan.summary()
                : counted.build().summary();
        plan.outputChanges().forEach((name, action) -> {
            if (addresses.test("output." + name)) {
                Value details = json.find(Value.pathOf("output_changes", name)).orElse(Value.NULL);
                Sides values = new Sides(
                        details.find("before").orElse(Value.NULL),
                        details.find("after").orElse(Value.NULL));
                chosen.add(new Entry("output." + name, action, values, details));
            }
        });
        others = plan.changes().size() + plan.outputChanges().size() - chosen.size();
    }

    public String text() {
        return layOut(false);
    }

    public String markdown() {
        return layOut(true);
    }

    private String layOut(boolean markdown) {
        boolean whole = maxLength > USUAL_LENGTH && fitsWhole();
        StringBuilder body = new StringBuilder();
        int fence = 3;
        int shown = 0;
        for (Entry entry : chosen) {
            List<String> lines = entry.lines(whole);
            int taken = 0;
            while (taken < lines.size() && (whole || taken < MOST_LINES_OF_A_CHANGE)) {
                String line = lines.get(taken);
                int needed = Math.max(
                        fence,
                        BACKTICKS
                                .matcher(line)
                                .results()
                                .mapToInt(run -> run.end() - run.start() + 1)
                                .max()
                                .orElse(0));
                if (body.length() + line.length() + 2 * needed + FRAME > maxLength) {
                    break;
                }
                body.append(line).append('\n');
                fence = needed;
                taken++;
            }
            if (taken == 0) {
                break;
            }
            shown++;
            if (taken < lines.size()) {
                body.append("    ... ")
                        .append(count(lines.size() - taken, "more attribute"))
                        .append(" left out\n");
            }
        }
        // Each line of the body starts with a sign or a space, so none can be taken for a command such as /merge.
        String ticks = "`".repeat(fence);
        return (markdown ? "**" + headline() + "**\n" : headline() + "\n")
                + (shown == 0 ? "" : markdown ? "\n" + ticks + "diff\n" + body + ticks + "\n" : "\n" + body)
                + (shown == chosen.size() ? "" : "\n" + count(chosen.size() - shown, "more change") + " left out.\n")
                + (others == 0 ? "" : "\nThe plan has " + count(others, "other change") + ".\n");
    }

    private boolean fitsWhole() {
        long length = chosen.stream()
                .flatMap(entry -> entry.lines(true).stream())
                .mapToLong(line -> line.length() + 1)
                .sum();
        return length + 2 * FRAME <= maxLength;
    }

    private String headline() {
        if (!plan.hasChanges()) {
            return "No changes.";
        }
        if (chosen.isEmpty() && others == 0) {
            return summary.equals(PlanSummary.of(0, 0, 0))
                    ? "The plan has changes, which are not disclosed."
                    : "The whole plan: " + summary + ". Its changes are not disclosed.";
        }
        return "Plan: " + summary + ".";
    }

    private static String count(int number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
