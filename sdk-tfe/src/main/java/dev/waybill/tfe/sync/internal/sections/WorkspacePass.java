package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.References;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.frame.Unreadable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What the sections of a workspace share while one step is planned. */
public final class WorkspacePass {
    /** One part of a workspace's spec, already validated. */
    public interface Section {
        Section UNMANAGED = pass -> {};

        void plan(WorkspacePass pass);
    }

    /**
     * A section that costs a request of its own, which the server may refuse.
     *
     * @param nouns what its sets are stored under
     * @param listsAny whether the spec has any member for it
     * @param feedsRuns whether a run would be wrong without it
     */
    public record Listed(String title, List<String> nouns, boolean listsAny, boolean feedsRuns, Section section)
            implements Section {
        @Override
        public void plan(WorkspacePass pass) {
            Session session = pass.session();
            boolean needed = listsAny || nouns.stream().anyMatch(noun -> SetSync.ownsAny(session, noun));
            if (!Unreadable.tolerate(session, title, needed, () -> section.plan(pass)) && needed && feedsRuns) {
                session.holdRuns();
            }
        }
    }

    private final Session session;
    private final Optional<ApiObject> existing;
    private final boolean linksRepository;
    private boolean inputsChange;

    public WorkspacePass(Session session, Optional<ApiObject> existing, boolean linksRepository) {
        this.linksRepository = linksRepository;
        this.session = session;
        this.existing = existing;
    }

    public Session session() {
        return session;
    }

    /** The workspace as just read; empty if this step creates it. */
    public Optional<ApiObject> existing() {
        return existing;
    }

    /** Whether the spec connects the workspace to a repository. */
    public boolean linksRepository() {
        return linksRepository;
    }

    /** Every page of one of the workspace's lists, with no request if the workspace is yet to be created. */
    List<ApiObject> list(Function<String, ApiRequest> forWorkspaceId) {
        return existing.map(
                        workspace -> forWorkspaceId.apply(workspace.id()).list().toList())
                .orElse(List.of());
    }

    /** Notes whether a section's steps change what Terraform will see. */
    void inputsChange(boolean change) {
        inputsChange |= change;
    }

    public boolean inputsChange() {
        return inputsChange;
    }

    /** Keys entries by the id that each refers to. A name that is missing fails the plan when it ends. */
    <T> Map<String, T> byId(RefKind kind, List<T> entries, Function<T, Ref> ref, Collection<String> idsInUse) {
        Map<String, T> byId = new LinkedHashMap<>();
        for (T entry : entries) {
            session.references().resolve(kind, ref.apply(entry), idsInUse).ifPresent(id -> byId.put(id, entry));
        }
        return byId;
    }

    /**
     * Plans a set of other workspaces. One that is missing blocks the result rather than failing the plan, because two
     * new workspaces often name each other, and one of them has to be created first.
     */
    void planWorkspaces(
            SetSync<Ref, ApiObject> set, List<Ref> wanted, List<ApiObject> actual, ManagementPolicy policy) {
        List<String> idsInUse = set.keys(actual);
        Map<String, Ref> byId = new LinkedHashMap<>();
        boolean complete = true;
        for (Ref ref : wanted) {
            Optional<String> id = session.references().find(RefKind.WORKSPACE, ref, idsInUse);
            id.ifPresent(found -> byId.put(found, ref));
            if (id.isEmpty()) {
                complete = false;
                session.report(
                        SyncStatus.BLOCKED,
                        "The " + new References.Target(RefKind.WORKSPACE, ref) + " does not exist yet. Create it, or"
                                + " correct the name, and sync again.");
            }
        }
        set.plan(byId, actual, policy, complete);
    }
}
