package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.TfeSync;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One client for each token, so that objects which share a token share its rate limit and its cache of names. A client
 * is closed when its last object has gone or has moved to another token.
 */
public final class Connections {
    record Connection(TfeClient tfe, TfeSync sync) {}

    private record User(SyncedKind kind, String object) {}

    private final Function<Secret, TfeClient> clients;
    private final Optional<Duration> rotation;
    private final Map<Secret, Connection> byToken = new HashMap<>();
    private final Map<User, Secret> tokens = new HashMap<>();

    /** The function decides the address, which no object has a say in. */
    public Connections(Function<Secret, TfeClient> clients, Optional<Duration> rotation) {
        this.clients = clients;
        this.rotation = rotation;
    }

    synchronized Connection acquire(SyncedKind kind, String object, Secret token) {
        User user = new User(kind, object);
        if (!token.equals(tokens.get(user))) {
            release(user);
        }
        Connection connection = byToken.computeIfAbsent(token, unused -> {
            TfeClient tfe = clients.apply(token);
            TfeSync sync = TfeSync.of(tfe);
            return new Connection(tfe, rotation.map(sync::withRotation).orElse(sync));
        });
        tokens.put(user, token);
        return connection;
    }

    synchronized void release(SyncedKind kind, String object) {
        release(new User(kind, object));
    }

    synchronized void releaseAll(SyncedKind kind) {
        List.copyOf(tokens.keySet()).stream()
                .filter(user -> user.kind().equals(kind))
                .forEach(this::release);
    }

    private void release(User user) {
        Secret token = tokens.remove(user);
        if (token != null && !tokens.containsValue(token)) {
            Optional.ofNullable(byToken.remove(token))
                    .ifPresent(idle -> idle.tfe().close());
        }
    }
}
