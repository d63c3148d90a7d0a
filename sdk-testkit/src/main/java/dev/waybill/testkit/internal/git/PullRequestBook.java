package dev.waybill.testkit.internal.git;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A repository's pull requests, numbered from 1. Thread-safe. */
public final class PullRequestBook {
    /** {@code commit} is null unless it is merged. */
    public record Pull(
            int number,
            String branch,
            String base,
            String title,
            String description,
            boolean open,
            @Nullable String commit) {}

    private final ScratchRepository repository;
    private final List<Pull> pulls = new ArrayList<>();

    public PullRequestBook(ScratchRepository repository) {
        this.repository = repository;
    }

    public synchronized List<Pull> all() {
        return List.copyOf(pulls);
    }

    public synchronized Pull open(String branch, String base, String title, String description) {
        if (head(branch).isEmpty() || head(base).isEmpty()) {
            throw new WaybillException(
                    "The Git remote lacks the branch " + Text.quote(branch) + " or " + Text.quote(base) + ".");
        }
        if (pulls.stream()
                .anyMatch(pull -> pull.open()
                        && pull.branch().equals(branch)
                        && pull.base().equals(base))) {
            throw new WaybillException("A pull request already exists for the branch " + Text.quote(branch) + ".");
        }
        Pull pull = new Pull(pulls.size() + 1, branch, base, title, description, true, null);
        pulls.add(pull);
        return pull;
    }

    public synchronized String merge(int number, boolean squash) {
        Pull pull = requireOpen(number);
        String commit = repository.merge(pull.branch(), pull.base(), pull.title() + " (#" + number + ")", squash);
        end(pull, commit);
        return commit;
    }

    public synchronized void close(int number) {
        end(requireOpen(number), null);
    }

    synchronized void describe(int number, String title, String description) {
        Pull pull = get(number);
        pulls.set(
                number - 1,
                new Pull(number, pull.branch(), pull.base(), title, description, pull.open(), pull.commit()));
    }

    synchronized Pull get(int number) {
        if (number < 1 || number > pulls.size()) {
            throw new WaybillException("The Git remote has no pull request " + number + ".");
        }
        return pulls.get(number - 1);
    }

    Optional<String> head(String branch) {
        return repository.head(branch);
    }

    private Pull requireOpen(int number) {
        Pull pull = get(number);
        if (!pull.open()) {
            throw new WaybillException("Pull request " + number + " has ended already.");
        }
        return pull;
    }

    private void end(Pull pull, @Nullable String commit) {
        pulls.set(
                pull.number() - 1,
                new Pull(pull.number(), pull.branch(), pull.base(), pull.title(), pull.description(), false, commit));
    }
}
