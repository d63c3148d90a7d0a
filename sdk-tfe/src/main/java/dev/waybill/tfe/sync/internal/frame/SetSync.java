package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.sync.ManagementPolicy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The one keyed diff, behind every list that a spec declares. A subclass says how to compare and write its members.
 *
 * <p>The memory has an entry for each member that the spec owns, holding its id. Owning by id means that what someone
 * else later makes under the same key is not ours to delete. An entry with no id is a creation whose outcome is unknown.
 *
 * @param <W> a member as the spec wants it
 * @param <A> a member as the server has it
 */
public abstract class SetSync<W, A> {
    private static final String ID = "id";

    protected final Session session;
    private final String noun;
    private final Function<A, String> idOf;
    private final Memory owned;

    /** {@code noun} names a member in plans and the set in the stored state, so it can never change. */
    protected SetSync(Session session, String noun, Function<A, String> idOf) {
        this.session = session;
        this.noun = noun;
        this.idOf = idOf;
        this.owned = session.memory().at("sets").at(noun);
    }

    protected abstract String key(A actual);

    public final List<String> keys(List<A> actual) {
        return actual.stream().map(this::key).toList();
    }

    /** Lines for the plan, saying what a new member is like. */
    protected List<String> describe(W wanted) {
        return List.of();
    }

    /** Lines for the plan; none means that the member is as wanted. */
    protected List<String> differences(W wanted, A actual) {
        return List.of();
    }

    /** Returns the new member's id. */
    protected abstract String create(String key, W wanted);

    /** Only called where there are {@link #differences}. */
    protected void update(W wanted, A actual) {
        throw new IllegalStateException("A " + noun + " has nothing to update");
    }

    protected abstract void delete(A actual);

    /** Whether the differences need a deletion and a creation. */
    protected boolean mustReplace(W wanted, A actual) {
        return false;
    }

    /** Whether a member that someone else made under a wanted key becomes ours, rather than getting a twin. */
    protected boolean takesOverByKey() {
        return true;
    }

    /** Deleting first frees room under the server's limits; deleting last leaves no gap in access. */
    protected boolean deletesFirst() {
        return true;
    }

    /** What a plan calls a wanted member. */
    protected String label(String key, W wanted) {
        return key;
    }

    /** What a plan calls an unwanted member. */
    protected String label(A actual) {
        return key(actual);
    }

    /** The member's entry, where a subclass may keep a fingerprint. It is reset before each write to the member. */
    protected final Memory entry(String key) {
        return owned.at(key);
    }

    /** For comparing the member, and for checking the reply to a write of it. */
    protected final Readback readback(String key, W wanted) {
        return new Readback(session, noun + " " + label(key, wanted), entry(key));
    }

    /** Whether the state owns any member of the set that has this noun. */
    public static boolean ownsAny(Session session, String noun) {
        return session.memory().at("sets").has(noun);
    }

    /** Whether the server must be asked even if the spec lists nothing. */
    public final boolean ownsAny() {
        return !owned.isEmpty();
    }

    /** Adds the steps that make {@code actual} into {@code wanted}, and says whether there are any. */
    public final boolean plan(Map<String, W> wanted, List<A> actual, ManagementPolicy policy) {
        return plan(wanted, actual, policy, true);
    }

    /** With {@code complete} false, some wanted members could not be identified, so nothing is deleted. */
    public final boolean plan(Map<String, W> wanted, List<A> actual, ManagementPolicy policy, boolean complete) {
        Map<String, A> unmatched = new LinkedHashMap<>();
        actual.forEach(member -> unmatched.put(idOf.apply(member), member));
        Map<String, A> matched = match(wanted, unmatched);
        List<Step> writes = new ArrayList<>();
        wanted.forEach((key, member) -> {
            A existing = matched.get(key);
            (existing == null ? Optional.of(creation(key, member)) : revision(key, member, existing))
                    .ifPresent(writes::add);
        });
        List<Step> deletions = complete ? deletions(wanted, unmatched, policy) : List.of();
        (deletesFirst() ? deletions : writes).forEach(session::add);
        (deletesFirst() ? writes : deletions).forEach(session::add);
        return !writes.isEmpty() || !deletions.isEmpty();
    }

    /** Pairs wanted keys with members, ours before others', and takes those members out of {@code unmatched}. */
    private Map<String, A> match(Map<String, W> wanted, Map<String, A> unmatched) {
        Map<String, A> matched = new LinkedHashMap<>();
        for (A member : unmatched.values()) {
            String key = key(member);
            if (wanted.containsKey(key) && (isRecorded(member) || (takesOverByKey() && !matched.containsKey(key)))) {
                matched.put(key, member);
            }
        }
        matched.forEach((key, member) -> {
            unmatched.remove(idOf.apply(member));
            if (!isRecorded(member)) {
                reset(key, idOf.apply(member));
            }
        });
        return matched;
    }

    private Step creation(String key, W wanted) {
        return Step.of(ChangeAction.CREATE, noun + " " + label(key, wanted), describe(wanted), () -> make(key, wanted))
                .withIntent(() -> reset(key, ""), () -> owned.remove(key));
    }

    private Optional<Step> revision(String key, W wanted, A actual) {
        List<String> differences = differences(wanted, actual);
        if (differences.isEmpty()) {
            return Optional.empty();
        }
        String subject = noun + " " + label(key, wanted);
        if (mustReplace(wanted, actual)) {
            Runnable replace = () -> {
                delete(actual);
                make(key, wanted);
            };
            return Optional.of(Step.of(ChangeAction.REPLACE, subject, differences, replace)
                    .withIntent(() -> reset(key, ""), () -> {}));
        }
        return Optional.of(Step.of(ChangeAction.UPDATE, subject, differences, () -> update(wanted, actual))
                .withIntent(() -> reset(key, idOf.apply(actual)), () -> {}));
    }

    private List<Step> deletions(Map<String, W> wanted, Map<String, A> unmatched, ManagementPolicy policy) {
        Map<String, String> keysById = new LinkedHashMap<>();
        owned.keys().forEach(key -> keysById.put(entry(key).text(ID).orElse(""), key));
        List<Step> deletions = new ArrayList<>();
        List<String> stillThere = new ArrayList<>();
        for (A member : unmatched.values()) {
            String key = key(member);
            boolean perhapsJustMade = takesOverByKey()
                    && !wanted.containsKey(key)
                    && entry(key).text(ID).equals(Optional.of(""));
            // Found by id too, since someone may have renamed a member of ours.
            String ownKey = perhapsJustMade ? key : keysById.get(idOf.apply(member));
            if (ownKey != null) {
                stillThere.add(ownKey);
            }
            if (ownKey != null || policy.equals(ManagementPolicy.OWNER)) {
                String subject = noun + " " + label(member);
                deletions.add(Step.attempt(ChangeAction.DELETE, subject, List.of(), () -> {
                    // After a 404 the member stays ours, and the next plan's listing shows whether it has gone.
                    boolean gone = Deletions.delete(session, subject, () -> delete(member), () -> true);
                    if (gone && ownKey != null && !wanted.containsKey(ownKey)) {
                        owned.remove(ownKey);
                    }
                    return gone;
                }));
            }
        }
        owned.keys().stream()
                .filter(key -> !wanted.containsKey(key) && !stillThere.contains(key))
                .forEach(owned::remove);
        return deletions;
    }

    private void make(String key, W wanted) {
        String id = create(key, wanted);
        entry(key).put(ID, id);
    }

    private boolean isRecorded(A member) {
        return entry(key(member)).text(ID).equals(Optional.of(idOf.apply(member)));
    }

    private void reset(String key, String id) {
        owned.put(key, Map.of(ID, id));
    }
}
