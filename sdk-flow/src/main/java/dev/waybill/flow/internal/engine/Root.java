package dev.waybill.flow.internal.engine;

import dev.waybill.core.FileSet;
import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StateStore;
import dev.waybill.gitstate.internal.Accessor;
import java.util.Collection;
import java.util.Optional;

/** A directory in which Terraform runs. */
public record Root(StateStore store, String destination, String directory) {
    /** Terraform destroys nothing in a root without files, so a shared root that a request leaves gets this one. */
    public static final FileSet KEEPER = FileSet.builder()
            .add(
                    "waybill.tf.json",
                    "{\n  \"//\": \"Keeps this root open, so that its last request can be destroyed.\"\n}\n")
            .build();

    /** What stands for the store's files as they are now: a commit, or a bucket's digest. Empty for a branch with no commit. */
    public Optional<String> head() {
        return store instanceof GitStateStore git ? git.head() : store.source().revision();
    }

    /**
     * The commit that has seen all these or, if a rewrite has dropped them all, the tip. A bucket is always run as it is
     * now, so any of its digests will do.
     */
    public String latest(Collection<String> heads) {
        if (!(store instanceof GitStateStore)) {
            return heads.iterator().next();
        }
        return Accessor.API
                .latest(store, heads)
                .or(this::head)
                .orElseThrow(
                        () -> new WaybillException("The store " + store + " has lost all its commits. Ask again."));
    }

    /** Empty for a bucket, which has no commits. */
    public Optional<GitStateStore> git() {
        return store instanceof GitStateStore git ? Optional.of(git) : Optional.empty();
    }
}
