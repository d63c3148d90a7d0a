package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.frame.Step;
import dev.waybill.tfe.tokens.AuthenticationToken;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The tokens of one agent pool. A token is ours by its id alone: its name is only a description, which others may use.
 *
 * <p>Making one takes a request and then a call to the sink, and a crash can follow either. So beside the set's own
 * entries the memory keeps the request under way, the tokens that must be revoked because nobody has their secret, and
 * the names that the sink may hold.
 */
final class AgentTokenSync extends SetSync<String, AuthenticationToken> {

    private final AgentTokenSink sink;
    private final Memory requested;
    private final Memory doomed;
    private final Memory delivered;
    private final Map<String, Value> described = new LinkedHashMap<>();
    private List<AuthenticationToken> listed = List.of();

    AgentTokenSync(Session session, AgentTokenSink sink) {
        super(session, "agent token", ApiObject::id);
        this.sink = sink;
        this.requested = session.memory().at("tokenRequest");
        this.doomed = session.memory().at("tokensToRevoke");
        this.delivered = session.memory().at("tokensInSink");
    }

    /** Plans for the pool with the state's id, or for one that an earlier step creates. */
    void plan(List<String> names, ManagementPolicy policy) {
        boolean nothingRemembered = !ownsAny() && doomed.isEmpty() && delivered.isEmpty() && requested.isEmpty();
        if (names.isEmpty() && policy.equals(ManagementPolicy.MERGE) && nothingRemembered) {
            return;
        }
        listed = session.findId()
                .map(id -> session.tfe().agentTokens().list(id).toList())
                .orElse(List.of());
        claimUnansweredRequest();
        Map<String, String> wanted = new LinkedHashMap<>();
        for (String name : names) {
            wanted.put(name, name);
            ours(name).ifPresent(token -> {
                if (sink.contains(name)) {
                    report(name, token);
                } else {
                    doomed.put(token.id(), name);
                }
            });
        }
        plan(wanted, listed.stream().filter(token -> !doomed.has(token.id())).toList(), policy);
        doomed.keys().forEach(this::planRevocation);
        delivered.keys().stream().filter(name -> !wanted.containsKey(name)).forEach(this::planRemovalFromSink);
    }

    /** Has every token of ours revoked once its successor exists, as when the spec has moved to another pool. */
    void abandonAll() {
        for (String name : delivered.keys()) {
            entry(name).text("id").filter(id -> !id.isEmpty()).ifPresent(id -> doomed.put(id, name));
        }
    }

    /** Takes a token for the result of a request whose reply was lost only if it alone fits, and nobody has used it. */
    private void claimUnansweredRequest() {
        requested.text("name").ifPresent(name -> {
            Instant sent = requested.value().get("at").asInstant();
            List<String> namesakes = requested.value().get("namesakes").asStringList();
            List<AuthenticationToken> candidates = listed.stream()
                    .filter(token -> key(token).equals(name) && !namesakes.contains(token.id()))
                    .filter(token -> Durations.areWithin(OwnedObject.CREATION_WINDOW, sent, token.createdAt()))
                    .filter(this::isByThisUser)
                    .toList();
            if (candidates.size() == 1 && candidates.get(0).lastUsedAt().isEmpty()) {
                doomed.put(candidates.get(0).id(), name);
            }
        });
        requested.clear();
    }

    private boolean isByThisUser(AuthenticationToken token) {
        return Included.ifAllowed(() -> session.tfe().users().readCurrent().id())
                .filter(user -> token.createdBy().id().equals(Optional.of(user)))
                .isPresent();
    }

    private Optional<AuthenticationToken> ours(String name) {
        return entry(name)
                .text("id")
                .flatMap(id ->
                        listed.stream().filter(token -> token.id().equals(id)).findFirst());
    }

    private void planRevocation(String id) {
        String subject = "agent token " + doomed.text(id).orElse("");
        session.add(Step.attempt(ChangeAction.DELETE, subject, List.of(id + " has lost its secret or its pool"), () -> {
            boolean gone = Deletions.delete(
                    session,
                    subject,
                    () -> session.tfe().authenticationTokens().delete(id),
                    () -> listed.stream().anyMatch(token -> token.id().equals(id)));
            if (gone) {
                doomed.remove(id);
            }
            return gone;
        }));
    }

    private void planRemovalFromSink(String name) {
        session.add(Step.of(ChangeAction.DELETE, "stored secret of agent token " + name, List.of(), () -> {
            sink.remove(name);
            delivered.remove(name);
        }));
    }

    @Override
    protected String create(String key, String name) {
        AuthenticationToken token = request(name);
        doomed.put(token.id(), name);
        delivered.put(name, true);
        session.save();
        Secret secret = token.token()
                .orElseThrow(() -> new WaybillException("The server sent the new agent token " + token.id()
                        + " without its secret. Sync again to replace it."));
        sink.put(session.values().token(name, token.id(), session.id(), secret));
        doomed.remove(token.id());
        report(name, token);
        return token.id();
    }

    private AuthenticationToken request(String name) {
        List<String> namesakes = listed.stream()
                .filter(token -> key(token).equals(name))
                .map(ApiObject::id)
                .toList();
        requested.replace(Value.of(
                Map.of("name", name, "at", session.api().clock().instant().toString(), "namesakes", namesakes)));
        session.save();
        try {
            AuthenticationToken token = session.tfe().agentTokens().create(session.id(), name);
            requested.clear();
            return token;
        } catch (TfeException failure) {
            if (!failure.mayHaveTakenEffect()) {
                requested.clear();
            }
            throw failure;
        }
    }

    private void report(String name, AuthenticationToken token) {
        Value entry = Value.emptyMap()
                .with("name", name)
                .with("id", token.id())
                .with("createdAt", token.createdAt().getEpochSecond());
        described.put(
                name,
                token.lastUsedAt()
                        .map(used -> entry.with("lastUsedAt", used.getEpochSecond()))
                        .orElse(entry));
        session.detail("agentTokens", described.values());
    }

    @Override
    protected String key(AuthenticationToken actual) {
        return actual.description().orElse("");
    }

    @Override
    protected String label(AuthenticationToken actual) {
        return key(actual) + " (" + actual.id() + ")";
    }

    @Override
    protected void delete(AuthenticationToken actual) {
        session.tfe().authenticationTokens().delete(actual.id());
    }

    @Override
    protected boolean takesOverByKey() {
        return false;
    }

    @Override
    protected boolean deletesFirst() {
        return false;
    }
}
