package dev.waybill.tfe.sync;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.agents.AgentPool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the object that a spec acts on but does not own, such as a module's workspace, and keeps its id as the state's.
 *
 * @param byId reads the object, and gives empty for a 404
 */
record Host<T extends ApiObject>(Session session, RefKind kind, Function<String, Optional<T>> byId) {

    /** Costs one request while the reference still leads to the remembered object. */
    T require(Ref ref) {
        Optional<T> remembered = session.findId().flatMap(byId);
        List<String> inUse = remembered.map(ApiObject::id).stream().toList();
        T host = session.references()
                .find(kind, ref, inUse)
                .flatMap(id -> inUse.contains(id) ? remembered : byId.apply(id).or(() -> lookAgain(ref)))
                .orElseThrow(
                        () -> new MissingReferenceException(session.spec(), List.of(References.describe(kind, ref))));
        session.memory().put("id", host.id());
        return host;
    }

    /** The cached id may be that of a deleted object, whose name another has taken. */
    private Optional<T> lookAgain(Ref ref) {
        session.references().distrust();
        return ref.name()
                .flatMap(name -> session.references().find(kind, ref, List.of()))
                .flatMap(byId);
    }

    /** For the kinds that act on an agent pool, all of which report it in the same way. */
    static AgentPool agentPool(Session session, Ref ref) {
        AgentPool pool = new Host<>(session, RefKind.AGENT_POOL, session.tfe().agentPools()::find).require(ref);
        session.detail("agentPool", Map.of("id", pool.id(), "name", pool.name()));
        return pool;
    }
}
