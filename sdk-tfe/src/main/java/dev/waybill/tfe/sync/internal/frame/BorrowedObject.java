package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.sync.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the object that a spec acts on but does not own, such as a module's workspace, and keeps its id as the state's.
 *
 * @param byId reads the object, and gives empty for a 404
 */
public record BorrowedObject<T extends ApiObject>(Session session, RefKind kind, Function<String, Optional<T>> byId) {

    /** Costs one request while the reference still leads to the remembered object. */
    public T require(Ref ref) {
        Optional<T> remembered = session.findId().flatMap(byId);
        List<String> inUse = remembered.map(ApiObject::id).stream().toList();
        T found = session.references()
                .find(kind, ref, inUse)
                .flatMap(id -> inUse.contains(id) ? remembered : byId.apply(id).or(() -> lookAgain(ref)))
                .orElseThrow(() -> session.values().missing(session.spec(), List.of(new References.Target(kind, ref))));
        session.memory().put("id", found.id());
        return found;
    }

    /** The cached id may be that of a deleted object, whose name another has taken. */
    private Optional<T> lookAgain(Ref ref) {
        session.references().distrust();
        return ref.name()
                .flatMap(name -> session.references().find(kind, ref, List.of()))
                .flatMap(byId);
    }

    /** For the kinds that act on an agent pool, all of which report it in the same way. */
    public static AgentPool agentPool(Session session, Ref ref) {
        AgentPool pool =
                new BorrowedObject<>(session, RefKind.AGENT_POOL, session.tfe().agentPools()::find).require(ref);
        session.detail("agentPool", Map.of("id", pool.id(), "name", pool.name()));
        return pool;
    }
}
