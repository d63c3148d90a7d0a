package dev.waybill.flow.internal.engine;

import dev.waybill.core.Source;
import dev.waybill.flow.Runner;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.tfe.DeliveredCommit;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A runner's job. The flow sets what applies to the call, and changes nothing once the runner has it. */
public final class RootJob implements Runner.Job {
    private final Engine engine;
    private final Root root;
    private final UnitRequest request;

    public Source source;
    public @Nullable String owner;
    public @Nullable String commit;
    public boolean rerun;
    public boolean left;
    public Supplier<Inputs> secrets = Inputs::empty;
    public Predicate<String> obsolete = variable -> false;

    /** Set by the step, whose result then only says that it is still running. */
    public boolean metOutage;

    RootJob(Engine engine, Root root, UnitRequest request) {
        this.engine = engine;
        this.root = root;
        this.request = request;
        this.source = new RootSource(root, engine.need(), Map.of());
    }

    @Override
    public String destination() {
        return root.destination();
    }

    @Override
    public String directory() {
        return root.directory();
    }

    @Override
    public Optional<String> owner() {
        return Optional.ofNullable(owner);
    }

    @Override
    public UnitRequest request() {
        return request;
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public Optional<DeliveredCommit> commit() {
        return Optional.ofNullable(commit)
                .flatMap(sha -> root.git()
                        .map(git -> DeliveredCommit.of(sha)
                                .includedIn(later -> git.contains(later, sha))
                                .changing(root.directory())));
    }

    @Override
    public boolean isRerun() {
        return rerun;
    }

    @Override
    public Inputs secrets() {
        return secrets.get();
    }

    @Override
    public Inputs rootSecrets() {
        // A plan must end, even if one request's lookup never works again, or that request could not be deleted.
        return request.isPlanOnly()
                ? knownSecrets()
                : rootSecrets(failure -> {
                    throw failure;
                });
    }

    /** Those of {@link #rootSecrets()} that can be had now. */
    Inputs knownSecrets() {
        return rootSecrets(failure -> LoggerFactory.getLogger(RootJob.class).warn("{}", failure.getMessage()));
    }

    private Inputs rootSecrets(Consumer<Secrets.LookupFailed> onFailure) {
        return Inputs.builder()
                .putAll(engine.secrets().ofRoot(source, root.directory(), onFailure))
                .putAll(secrets())
                .build();
    }

    @Override
    public boolean isObsolete(String variable) {
        return obsolete.test(variable);
    }

    @Override
    public boolean hasLeft() {
        return left;
    }

    @Override
    public Duration pollInterval() {
        return engine.pace().poll();
    }

    @Override
    public Executor executor() {
        return engine.tracing().executor();
    }

    @Override
    public String toString() {
        return request + " " + root.directory();
    }
}
