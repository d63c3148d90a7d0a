package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.sync.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a {@link Ref} can point to, and how a name of that kind is looked up. */
public enum RefKind {
    WORKSPACE("workspace", "ws", "workspaces"),
    PROJECT("project", "prj", "projects"),
    TEAM("team", "team", "teams"),
    AGENT_POOL("agent pool", "apool", "agent-pools"),
    RUN_TASK("run task", "task", "tasks"),
    SSH_KEY("SSH key", "sshkey", "ssh-keys"),
    VARIABLE_SET("variable set", "varset", "varsets"),
    /** Named by email address. */
    USER("member", "user", "organization-memberships");

    final String noun;
    public final String idPrefix;
    private final String collection;

    RefKind(String noun, String idPrefix, String collection) {
        this.noun = noun;
        this.idPrefix = idPrefix;
        this.collection = collection;
    }

    /** Asks the server, reading every page before concluding that there is none. */
    Optional<ApiObject> find(Api api, String organization, String name) {
        if (this == WORKSPACE) {
            return api.get("/organizations/{}/workspaces/{}", organization, name)
                    .query("include", "current_run,locked_by")
                    .find(Function.identity());
        }
        ApiRequest list = api.get("/organizations/{}/" + collection, organization);
        if (this != RUN_TASK && this != SSH_KEY) {
            list.query("q", name);
        }
        // The search is fuzzy, and old servers ignore it. The server compares most names without regard to case.
        List<ApiObject> otherCase = new ArrayList<>();
        for (ApiObject candidate : list.list()) {
            String actual = JsonApi.text(candidate, this == USER ? "email" : "name");
            if (actual.equals(name)) {
                return Optional.of(candidate);
            }
            if (actual.equalsIgnoreCase(name)) {
                otherCase.add(candidate);
            }
        }
        return otherCase.size() == 1 ? Optional.of(otherCase.get(0)) : Optional.empty();
    }

    Optional<String> findId(Api api, String organization, String name) {
        return find(api, organization, name)
                .flatMap(found -> this == USER ? JsonApi.relatedId(found, "user") : Optional.of(found.id()));
    }
}
